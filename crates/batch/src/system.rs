//! Limits on memory and closed pipes, which the standard library cannot ask about.

/// The most memory that this process may map, if `ulimit -v` has set a limit.
pub fn address_space_limit() -> Option<usize> {
    #[cfg(unix)]
    {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: 0 };
        // SAFETY: the call only writes to `limit`, which outlives it.
        unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut limit) };
        if limit.rlim_cur != libc::RLIM_INFINITY {
            return limit.rlim_cur.try_into().ok();
        }
    }
    None
}

/// Under such a limit, stops glibc from reserving 64 MiB for each thread's own `malloc`. This is a
/// setting of the whole process, so it is for the command, which allocates through mimalloc anyway.
pub fn spare_address_space() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if address_space_limit().is_some() {
        // SAFETY: the call takes two numbers, and may be made at any time.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

/// Whether standard output is a pipe whose reader has gone, so that the next write would fail.
pub(crate) fn is_standard_output_closed() -> bool {
    #[cfg(unix)]
    {
        let mut pipe = libc::pollfd { fd: libc::STDOUT_FILENO, events: 0, revents: 0 };
        // SAFETY: the call is given one `pollfd`, which outlives it, and returns at once.
        unsafe { libc::poll(&mut pipe, 1, 0) };
        pipe.revents & (libc::POLLERR | libc::POLLHUP) != 0
    }
    #[cfg(not(unix))]
    false
}

/// Lets a pipe hold several chunks. With Linux's usual 64 KiB, the programs at its two ends wake
/// each other three times a chunk. If the stream is no pipe, or the system refuses, nothing changes.
#[cfg(target_os = "linux")]
pub(crate) fn widen_pipe(stream: impl std::os::fd::AsRawFd) {
    // SAFETY: this request takes an integer, and touches no memory of ours.
    unsafe { libc::fcntl(stream.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20) };
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn widen_pipe<T>(_: T) {}
