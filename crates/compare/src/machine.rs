//! What this machine is, and how much processor time a run took.

use std::fs;
use std::time::Duration;

/// The processor, the cores available, the widest vectors and the system.
pub(super) fn hardware() -> String {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let cores = format!("{cores} core{}", if cores == 1 { "" } else { "s" });
    let system = format!("{} {}", std::env::consts::OS, std::env::consts::ARCH);
    let parts = [processor(), Some(cores), vectors().map(String::from), Some(system)];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub(super) fn version() -> String {
    let build = if cfg!(debug_assertions) { " (debug build)" } else { "" };
    format!("{}{build}", env!("CARGO_PKG_VERSION"))
}

fn processor() -> Option<String> {
    if cfg!(target_os = "macos") {
        let mut command = std::process::Command::new("/usr/sbin/sysctl");
        let output = command.args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        return Some(String::from_utf8(output.stdout).ok()?.trim().into());
    }
    let Ok(info) = fs::read_to_string("/proc/cpuinfo") else {
        return std::env::var("PROCESSOR_IDENTIFIER").ok();
    };
    let line = info.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.trim().into())
}

fn vectors() -> Option<&'static str> {
    match ludograph_base::bits::Simd::best().name() {
        "avx512" => Some("AVX-512"),
        "avx2" => Some("AVX2"),
        "neon" => Some("NEON"),
        _ => None,
    }
}

/// Processor time of this process and its finished children. Only Linux tells, in hundredths of
/// a second.
pub(super) struct CpuClock(Option<u64>);

impl CpuClock {
    pub(super) fn start() -> Self {
        Self(ticks())
    }

    pub(super) fn elapsed(&self) -> Option<Duration> {
        Some(Duration::from_millis(10 * ticks()?.checked_sub(self.0?)?))
    }
}

/// Fields 14 to 17 of proc_pid_stat(5). The second field, a name in brackets, may hold spaces.
fn ticks() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/stat").ok()?;
    let fields = status.rsplit_once(')')?.1.split_whitespace();
    fields.skip(11).take(4).map(|field| field.parse::<u64>().ok()).sum()
}
