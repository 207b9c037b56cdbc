//! What the demos in `src/bin` share: a board, a console, meters, and a way to start and stop.

#![no_std]

pub mod arena;
pub mod board;
pub mod budget;
pub mod meter;

use core::fmt::{self, Write};

use grelha_core::rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

#[cfg(target_arch = "arm")]
use cortex_m_rt as _;
#[cfg(target_arch = "riscv32")]
use riscv_rt as _;

/// Makes a function the program: it runs on a started board, and its result is the exit status.
#[macro_export]
macro_rules! start {
    ($program:path) => {
        #[unsafe(export_name = "main")]
        extern "C" fn start() -> ! {
            $crate::board::start();
            $crate::stop($program())
        }

        // The message is left out so that no program pays for formatting it.
        #[panic_handler]
        fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
            $crate::stop(Err($crate::Fault("the firmware panicked")))
        }
    };
}

/// Prints a line on the UART.
#[macro_export]
macro_rules! say {
    ($($text:tt)*) => {
        $crate::print(format_args!("{}\n", format_args!($($text)*)))
    };
}

/// Why a program failed.
#[derive(Clone, Copy, Debug)]
pub struct Fault(pub &'static str);

/// An error is known by its type, which takes no formatting code.
impl<E: core::error::Error> From<E> for Fault {
    fn from(_: E) -> Self {
        Self(core::any::type_name::<E>())
    }
}

/// Fails with `complaint` unless `condition` holds.
pub fn ensure(condition: bool, complaint: &'static str) -> Result<(), Fault> {
    condition.then_some(()).ok_or(Fault(complaint))
}

/// Ends the program, through semihosting. On silicon, that needs a debugger attached.
pub fn stop(outcome: Result<(), Fault>) -> ! {
    if let Err(Fault(reason)) = outcome {
        ["failed: ", reason, "\n"].into_iter().for_each(send);
    }
    semihosting::process::exit(outcome.is_err().into())
}

/// Prints `text` on the UART.
pub fn print(text: fmt::Arguments<'_>) {
    struct Console;

    impl Write for Console {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            send(text);
            Ok(())
        }
    }

    // The console takes everything.
    let _ = Console.write_fmt(text);
}

fn send(text: &str) {
    text.bytes().for_each(board::write);
}

/// The generator that `grelha gen --seed` uses.
pub fn seeded(seed: u64) -> Xoshiro128PlusPlus {
    Xoshiro128PlusPlus::seed_from_u64(seed)
}
