//! Ways to spoil a request without knowing its problem.

/// How many bytes are altered, one at a time, at each end: sizes come first, and options last.
const ALTERED: usize = 8;

/// A spoiled request, and how it is described.
pub(crate) struct Damaged {
    pub(crate) what: String,
    /// Nothing, for a call that lacks its one part.
    pub(crate) request: Option<Vec<u8>>,
}

/// What no problem can take for a request.
pub(crate) fn broken(request: &[u8]) -> Vec<Damaged> {
    let cut = |length: usize| Some(request[..length].to_vec());
    [
        ("a call with no request", None),
        ("an empty request", cut(0)),
        ("half a request", cut(request.len() / 2)),
        (
            "a request without its last byte",
            cut(request.len().saturating_sub(1)),
        ),
        (
            "a request with a byte too many",
            Some([request, &[0]].concat()),
        ),
        (
            "a request of another wire version",
            Some(flipped(request, 0, 0x40)),
        ),
    ]
    .into_iter()
    .map(|(what, request)| Damaged {
        what: what.into(),
        request,
    })
    .collect()
}

/// What may by chance be another request, and otherwise contradicts itself.
pub(crate) fn altered(request: &[u8]) -> impl Iterator<Item = Damaged> {
    let near_an_end = |&at: &usize| at <= ALTERED || at + ALTERED >= request.len();
    (1..request.len()).filter(near_an_end).map(|at| Damaged {
        what: format!("a request with byte {at} of {} altered", request.len()),
        request: Some(flipped(request, at, 0x7f)),
    })
}

fn flipped(request: &[u8], at: usize, bits: u8) -> Vec<u8> {
    let mut request = request.to_vec();
    if let Some(byte) = request.get_mut(at) {
        *byte ^= bits;
    }
    request
}
