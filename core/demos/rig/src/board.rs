//! The emulated boards, and building programs for them.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSegment};

#[derive(Clone, Copy)]
pub struct Board {
    /// Its machine in QEMU, and its feature in the firmware.
    pub name: &'static str,
    pub target: &'static str,
    pub qemu: &'static str,
}

pub const BOARDS: [Board; 3] = [
    Board {
        name: "microbit",
        target: "thumbv6m-none-eabi",
        qemu: "qemu-system-arm",
    },
    Board {
        name: "lm3s6965evb",
        target: "thumbv7m-none-eabi",
        qemu: "qemu-system-arm",
    },
    Board {
        name: "sifive_e",
        target: "riscv32imac-unknown-none-elf",
        qemu: "qemu-system-riscv32",
    },
];

impl Board {
    /// The machine with the most RAM that runs this board's instructions. The `lm3s6965evb` has
    /// 64 KiB, and its Cortex-M3 executes a build for the Cortex-M0 as it is.
    pub fn roomiest(&self) -> Self {
        match self.name {
            "microbit" => Self {
                name: "lm3s6965evb",
                ..*self
            },
            _ => *self,
        }
    }

    /// Builds one of the firmware's programs, and gives its ELF file.
    pub fn build(&self, program: &str) -> Result<PathBuf> {
        self.build_with(program, &[])
    }

    /// The same, with more flags for the compiler.
    pub fn build_with(&self, program: &str, flags: &[&str]) -> Result<PathBuf> {
        let folder = crate::demos().join("target");
        let output = Command::new("cargo")
            .current_dir(crate::demos())
            // Flags meant for the desktop would change the figures, or not apply at all.
            .env_remove("RUSTFLAGS")
            .args(["rustc", "--quiet", "--release", "--package", "firmware"])
            .args(["--features", self.name, "--target", self.target])
            .args(["--bin", program, "--target-dir"])
            .arg(&folder)
            .arg("--")
            .args(flags)
            .output()
            .context("cannot run cargo")?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "{program} does not build:\n{complaint}"
        );
        Ok(folder.join(self.target).join("release").join(program))
    }

    /// The bytes of flash that `program` fills: vectors, code, constants and initial data.
    pub fn flash(&self, program: &str) -> Result<u64> {
        self.flash_with(program, &[])
    }

    /// The same, with more flags for the compiler.
    pub fn flash_with(&self, program: &str, flags: &[&str]) -> Result<u64> {
        let elf = fs::read(self.build_with(program, flags)?)?;
        let elf = object::File::parse(&*elf).map_err(anyhow::Error::msg)?;
        // A segment that starts the file is the ELF header, which is not flashed.
        let ranges = elf.segments().map(|segment| segment.file_range());
        Ok(ranges
            .filter(|&(start, _)| start > 0)
            .map(|(_, len)| len)
            .sum())
    }
}
