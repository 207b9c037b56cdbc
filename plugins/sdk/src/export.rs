//! The one line that makes a library a plugin.

/// Exports a function as a solver of a problem.
///
/// The solver takes its package's name, less any `grelha-` at the start, and its version. The
/// crate must be a `cdylib`.
///
/// ```
/// # use grelha_core::wire::{Contradiction, Message, Problem};
/// # #[derive(serde::Serialize, serde::Deserialize)]
/// # struct Number(u32);
/// # impl Message<'_> for Number {
/// #     fn check(&self) -> Result<(), Contradiction> { Ok(()) }
/// # }
/// # struct Halving;
/// # impl Problem for Halving {
/// #     const NAME: &str = "halving";
/// #     const VERSION: u32 = 1;
/// #     type Request<'a> = Number;
/// #     type Answer<'a> = Number;
/// # }
/// use grelha_plugin::{Job, Result, export_solver};
///
/// fn solve(request: Number, _: &Job) -> Result<Number> {
///     Ok(Number(request.0 / 2))
/// }
///
/// export_solver!(Halving, solve);
/// ```
#[macro_export]
macro_rules! export_solver {
    ($problem:ty, $solve:expr $(,)?) => {
        $crate::__export!(grelha_entry, |call| {
            let (package, version) = (env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
            $crate::__private::serve_solver::<$problem>(call, package, version, $solve)
        });
    };
}

/// Exports a [`ProblemPlugin`](crate::ProblemPlugin), with its package's version.
///
/// Two plugins that are linked into one executable must not export the same name, or one answers
/// for both. Such a plugin adds the name made from its file's:
/// `export_problem!(Plugin, grelha_wumpus_entry)` for `libgrelha_wumpus.so`.
#[macro_export]
macro_rules! export_problem {
    ($plugin:ty $(,)?) => {
        $crate::export_problem!($plugin, grelha_entry);
    };
    ($plugin:ty, $entry:ident $(,)?) => {
        $crate::__export!($entry, |call| {
            $crate::__private::serve_problem::<$plugin>(call, env!("CARGO_PKG_VERSION"))
        });
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __export {
    ($entry:ident, |$call:ident| $serve:block) => {
        /// The plugin's entry point.
        #[unsafe(no_mangle)]
        pub extern "C" fn $entry() -> &'static $crate::abi::Table {
            struct GrelhaExport;
            impl $crate::__private::Export for GrelhaExport {
                const ABORTS: bool = cfg!(panic = "abort");
                fn serve($call: &$crate::__private::Call<'_>) -> $crate::Result<()> $serve
            }
            &const { $crate::__private::table::<GrelhaExport>() }
        }
    };
}
