//! Links only if the kernels below cannot panic, whatever their arguments.
//!
//! The panic handler calls a function that does not exist, so any path to it that the optimiser
//! cannot remove is a link error. `--cfg control` adds one such path, to show that this can fail.
//! The program is never run.

#![no_std]
#![no_main]

use core::hint::black_box;

use firmware as _;
use grelha_core::digits::{Lights, Line};
use grelha_core::mouse::{self, Explorer, Times};
use grelha_core::pattern::Masked;
use grelha_core::search::{
    Directions, Distance, Entry, Lean, Resumable, Search, Targets, Terrain, contest_field,
};
use grelha_core::turtle::{self, Instruction, Statistics, Turtle};
use grelha_core::{
    Cell, Grid, GridMut, GridRef, Heading, Maze, MazeMut, MazeRef, Size, Word, pattern, sight,
};

unsafe extern "Rust" {
    safe fn a_panic_path_is_linked() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    a_panic_path_is_linked()
}

/// A value of which the optimiser knows nothing but the type.
fn any<T>() -> T {
    loop {
        if let Some(value) = black_box(None) {
            return value;
        }
    }
}

/// Keeps the code that computes `value`.
fn keep<T>(value: T) {
    black_box(value);
}

#[unsafe(export_name = "main")]
extern "C" fn start() -> ! {
    loop {
        grids();
        in_and_out();
        operations();
        seeing();
        drawing();
        patterns();
        digits();
        searches();
        compact_fields::<u8>();
        compact_fields::<u16>();
        compact_fields::<Option<Distance>>();
        control_loop();
        micromouse();
        #[cfg(control)]
        keep(any::<&[u8]>()[any::<usize>()]);
    }
}

fn grids() {
    keep(Size::new(any(), any()));
    keep(Grid::new(any(), any::<&mut [Word]>()));
    keep(any::<GridRef>().get(any()));
    keep(any::<GridRef>().count());
    any::<GridRef>().ones().for_each(keep);
    keep(any::<GridMut>().set(any(), any()));
    keep(any::<GridMut>().load(any(), any()));
    any::<GridMut>().fill(any());
    keep(Maze::open(any(), any(), any::<[&mut [Word]; 2]>()));
    keep(any::<MazeMut>().set_open(any(), any(), any()));
    keep(any::<MazeRef>().step(any(), any()));
}

fn in_and_out() {
    let (grid, store, stores) = (any::<GridRef>, any::<&mut [Word]>, any::<[&mut [Word]; 2]>);
    keep(Grid::from_words(any(), store()));
    keep(Grid::from_fn(any(), store(), |_| any()));
    keep(Grid::from_slice(any(), store(), any(), |byte: u8| byte > 9));
    keep(Maze::from_words(any(), any(), stores()));
    keep(Maze::from_fn(any(), any(), stores(), |_, _| any()));
    keep(Maze::<[Word; 9]>::const_open(any(), any()));
    keep(grid().row(any()));
    keep(grid().store(any(), any()));
    keep(grid().store_rect(any(), any(), any(), any(), any()));
}

fn operations() {
    let (grid, target) = (any::<&GridRef>, any::<&mut GridMut>);
    keep(target().and_not(grid()));
    target().shift(any());
    target().fill_rect(any(), any());
    target().copy_rect(grid(), any(), any());
    keep(grid().border_into(grid(), any(), target()));
    keep(grid().shrink_into(any(), target()));
    keep(grid().turn_into(any(), target()));
    keep(grid().bounds());
    keep(grid().count_in(any()));
    grid().ones_in(any()).for_each(keep);
}

fn seeing() {
    sight::line(any(), any()).for_each(keep);
    keep(sight::cast(any(), any(), any()));
    keep(sight::field_of_view(any(), any(), any(), any()));
}

fn drawing() {
    keep(turtle::draw(any(), any::<&[Instruction]>().iter().copied()));
    any::<&mut Turtle>().obey(any(), any());
    keep(Statistics::of(any()).percentage(any()));
}

fn patterns() {
    keep(pattern::first(any(), any()));
    keep(pattern::count(any(), any()));
    pattern::all(any(), any()).for_each(keep);
    keep(any::<Masked>().count(any()));
    any::<Masked>().all_turns(any()).for_each(keep);
}

fn digits() {
    keep(Line::between(any(), any()));
    keep(Lights::new(any(), any()));
    keep(any::<&mut Lights>().light(any()));
    any::<&Lights>().read().found().for_each(keep);
}

fn searches() {
    keep(Terrain::from(any::<&MazeRef>()));
    keep(Terrain::from(any::<&GridRef>()));
    keep(contest_field::<256>(any::<&MazeRef>(), any(), any()));
    keep(contest_field::<1024>(any::<&MazeRef>(), any(), any()));
    let (search, terrain) = (any::<&mut Lean>(), any::<Terrain>);
    keep(search.reachable(terrain(), any(), any::<&mut GridMut>()));
    keep(search.components(terrain(), any()));
    keep(search.distance(terrain(), any(), any()));
    keep(search.route(terrain(), any(), any(), any()));
    keep(search.distances(terrain(), any(), any()));
    if let Ok(matrix) = search.matrix(terrain(), any(), any()) {
        keep(matrix.get(any(), any()));
        matrix.rows().for_each(keep);
    }
    if let Ok(field) = search.field(terrain(), any(), any()) {
        keep(field.way(any()));
        field
            .route(any())
            .into_iter()
            .flatten()
            .for_each(keep::<Heading>);
    }
    if let Ok(mut wave) = search.wave(terrain(), any()) {
        while wave.advance(keep::<Cell>).is_some() {
            keep(wave.has_reached(any()));
        }
    }
}

fn compact_fields<E: Entry>() {
    let (search, terrain) = (any::<&mut Lean>(), any::<Terrain>);
    keep(search.compact_field::<E>(terrain(), any(), any()));
    keep(search.repair::<E>(terrain(), any(), any(), any()));
    if let Ok(field) = search.field_within::<E>(terrain(), any(), any(), any()) {
        keep((field.get(any()), field.way(any()), field.bounds()));
        field.route(any()).into_iter().flatten().for_each(keep);
    }
}

fn control_loop() {
    let (search, terrain, targets) = (any::<&mut Lean>(), any::<Terrain>, any::<Targets>);
    keep(search.nearest(terrain(), any(), targets(), any()));
    let directions = any::<&mut Directions<&mut [Word]>>();
    keep(search.directions(terrain(), targets(), directions));
    keep((directions.reaches(any()), directions.way(terrain(), any())));
    let route = directions.route(terrain(), any());
    route.into_iter().flatten().for_each(keep);
    let resumable = any::<&mut Resumable<&mut [Word], 8>>;
    resumable().start(any());
    keep(resumable().resume(terrain(), targets(), any()));
}

fn micromouse() {
    keep(Times::new(any(), any(), any(), any()));
    keep(any::<&Times>().of(any::<&[Heading]>().iter().copied()));
    if let Ok(Some(run)) = mouse::fastest_run(any::<&MazeRef>(), any(), any(), any(), any()) {
        mouse::legs(run.moves).for_each(keep);
    }
    keep(Explorer::<u16>::new(any(), any(), any(), any(), any()));
    let explorer = any::<&mut Explorer>;
    keep(explorer().see(any(), any(), any()));
    keep((explorer().wall(any(), any()), explorer().distance(any())));
    keep((explorer().advise(any(), any()), explorer().bound()));
    keep((explorer().save(any()), explorer().restore(any())));
    keep(explorer().aim_for(any()));
    if let Ok(Some(run)) = explorer().best_run() {
        run.moves.for_each(keep);
    }
}
