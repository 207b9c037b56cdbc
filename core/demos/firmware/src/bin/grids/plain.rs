//! The loops that a firmware author would write instead: on words, and for one size alone.

use grelha_core::Shape;

/// Grows its first argument into its last, with a plane of scratch between.
pub type Grow = fn(&[u32], Shape, &mut [u32], &mut [u32]) -> Option<()>;

/// One pass for each cell of the radius, which is 1 or 2. That small a disc is a diamond.
pub fn grow<const ROWS: usize, const WORDS: usize, const COLS: usize>(
    source: &[u32],
    shape: Shape,
    scratch: &mut [u32],
    target: &mut [u32],
) -> Option<()> {
    let source = source.as_chunks().0.first_chunk()?;
    let scratch = scratch.as_chunks_mut().0.first_chunk_mut()?;
    let target = target.as_chunks_mut().0.first_chunk_mut()?;
    let pass = match shape {
        Shape::Square(_) => grow_by_one::<ROWS, WORDS, COLS, true>,
        _ => grow_by_one::<ROWS, WORDS, COLS, false>,
    };
    if shape.contains(2, 0) {
        pass(source, scratch);
        pass(scratch, target);
    } else {
        pass(source, target);
    }
    Some(())
}

fn grow_by_one<const ROWS: usize, const WORDS: usize, const COLS: usize, const SQUARE: bool>(
    source: &[[u32; WORDS]; ROWS],
    target: &mut [[u32; WORDS]; ROWS],
) {
    for (row, out) in target.iter_mut().enumerate() {
        let (above, here) = (&source[row.saturating_sub(1)], &source[row]);
        let below = &source[(row + 1).min(ROWS - 1)];
        let upright = |word: usize| above[word] | here[word] | below[word];
        let spreading = |word: usize| if SQUARE { upright(word) } else { here[word] };
        let (mut left, mut middle) = (0, spreading(0));
        for (word, out) in out.iter_mut().enumerate() {
            let right = if word + 1 < WORDS {
                spreading(word + 1)
            } else {
                0
            };
            let own = if SQUARE { middle } else { upright(word) };
            *out = own | middle << 1 | middle >> 1 | left >> 31 | right << 31;
            (left, middle) = (middle, right);
        }
        out[WORDS - 1] &= u32::MAX >> (WORDS * 32 - COLS);
    }
}

/// Transposes the four squares of 8 by 8 in a word of eight rows.
#[inline(always)]
fn transpose(rows: &mut [u32; 8]) {
    let mut swap = |upper: usize, by: usize, mask: u32| {
        let differing = (rows[upper] >> by ^ rows[upper + by]) & mask;
        rows[upper] ^= differing << by;
        rows[upper + by] ^= differing;
    };
    macro_rules! swaps {
        ($by:literal, $mask:literal: $($upper:literal)*) => { $(swap($upper, $by, $mask);)* };
    }
    swaps!(4, 0x0f0f_0f0f: 0 1 2 3);
    swaps!(2, 0x3333_3333: 0 1 4 5);
    swaps!(1, 0x5555_5555: 0 2 4 6);
}

pub fn to_pages(screen: &[u32], pages: &mut [u8; 1024]) -> Option<()> {
    let screen: &[u32; 256] = screen.first_chunk()?;
    for (block, columns) in pages.as_chunks_mut::<32>().0.iter_mut().enumerate() {
        let mut rows = [0; 8];
        for (row, word) in rows.iter_mut().enumerate() {
            *word = screen[block / 4 * 32 + row * 4 + block % 4];
        }
        transpose(&mut rows);
        for (at, word) in rows.iter().enumerate() {
            [
                columns[at],
                columns[at + 8],
                columns[at + 16],
                columns[at + 24],
            ] = word.to_le_bytes();
        }
    }
    Some(())
}

pub fn from_pages(pages: &[u8; 1024], screen: &mut [u32; 256]) {
    for (block, columns) in pages.as_chunks::<32>().0.iter().enumerate() {
        let mut rows = [0; 8];
        for (at, word) in rows.iter_mut().enumerate() {
            *word = u32::from_le_bytes([
                columns[at],
                columns[at + 8],
                columns[at + 16],
                columns[at + 24],
            ]);
        }
        transpose(&mut rows);
        for (row, &word) in rows.iter().enumerate() {
            screen[block / 4 * 32 + row * 4 + block % 4] = word;
        }
    }
}

/// The matches of a 3 by 3 pattern, a word of places at a time, until none of them is left.
pub fn count_matches(screen: &[u32], cells: [u32; 3], matter: [u32; 3]) -> Option<usize> {
    let screen: &[[u32; 4]; 64] = screen.as_chunks().0.first_chunk()?;
    let mut count = 0;
    for rows in screen.array_windows::<3>() {
        'words: for word in 0..4 {
            let mut alive = if word == 3 { u32::MAX >> 2 } else { u32::MAX };
            for (row, words) in rows.iter().enumerate() {
                let (mut low, mut high) = (words[word], *words.get(word + 1).unwrap_or(&0));
                for col in 0..3 {
                    if matter[row] >> col & 1 == 1 {
                        alive &= low ^ (cells[row] >> col & 1).wrapping_sub(1);
                    }
                    (low, high) = (low >> 1 | high << 31, high >> 1);
                }
                if alive == 0 {
                    continue 'words;
                }
            }
            count += alive.count_ones() as usize;
        }
    }
    Some(count)
}

pub fn from_bytes(tiles: &[u8; 4000], floor: &mut [u32; 150]) {
    let rows = floor.as_chunks_mut::<3>().0.iter_mut();
    for (words, tiles) in rows.zip(tiles.as_chunks::<80>().0) {
        for (word, tiles) in words.iter_mut().zip(tiles.chunks(32)) {
            *word = (tiles.iter()).rfold(0, |word, &tile| word << 1 | u32::from(tile == b'.'));
        }
    }
}

type Dungeon = [[u32; 3]; 50];

/// Symmetric shadowcasting as it is usually written: by recursion, with slopes as fractions.
pub fn field_of_view(floor: &Dungeon, eye: [i32; 2], radius: i32, seen: &mut Dungeon) {
    seen[eye[0] as usize][eye[1] as usize / 32] |= 1 << (eye[1] % 32);
    for ahead in [[-1, 0], [1, 0], [0, -1], [0, 1]] {
        let mut quarter = Quarter {
            floor,
            seen,
            eye,
            ahead,
            radius,
        };
        quarter.scan(1, [-1, 1], [1, 1]);
    }
}

struct Quarter<'a> {
    floor: &'a Dungeon,
    seen: &'a mut Dungeon,
    eye: [i32; 2],
    ahead: [i32; 2],
    radius: i32,
}

impl Quarter<'_> {
    fn scan(&mut self, rank: i32, mut left: [i32; 2], right: [i32; 2]) {
        if rank > self.radius {
            return;
        }
        let first = (2 * rank * left[0] + left[1]).div_euclid(2 * left[1]);
        let last = (2 * rank * right[0] + right[1] - 1).div_euclid(2 * right[1]);
        let mut was_floor = None;
        for place in first..last + 1 {
            let row = (self.eye[0] + self.ahead[0] * rank + (self.ahead[1] & 1) * place) as usize;
            let col = (self.eye[1] + self.ahead[1] * rank + (self.ahead[0] & 1) * place) as usize;
            let mut is_floor = false;
            if row < 50 && col < 80 && rank * rank + place * place <= self.radius * self.radius {
                is_floor = self.floor[row][col / 32] >> (col % 32) & 1 == 1;
                if !is_floor
                    || place * left[1] >= rank * left[0] && place * right[1] <= rank * right[0]
                {
                    self.seen[row][col / 32] |= 1 << (col % 32);
                }
            }
            match (was_floor, is_floor) {
                (Some(false), true) => left = [2 * place - 1, 2 * rank],
                (Some(true), false) => self.scan(rank + 1, left, [2 * place - 1, 2 * rank]),
                _ => {}
            }
            was_floor = Some(is_floor);
        }
        if was_floor == Some(true) {
            self.scan(rank + 1, left, right);
        }
    }
}
