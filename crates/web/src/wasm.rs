//! The engine's exports to `site/worker.js`. Bytes go in and bytes come out, so no bindings have to
//! be generated, and cargo alone builds the site.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use ludograph_base::{Error, Result};
use ludograph_play::ROUTES;

/// The longest that the engine works on one request, as with the server's default.
const TIME_LIMIT: Duration = Duration::from_secs(30);

#[link(wasm_import_module = "ludograph")]
unsafe extern "C" {
    /// Copies the request to `buffer`.
    fn read_request(buffer: *mut u8);
    /// Takes the answer in JSON, or the cause of a refusal.
    fn write_reply(is_refusal: bool, text: *const u8, length: usize);
}

/// Answers the worker's request of `length` bytes: a route's path, a line feed, and the body.
#[unsafe(no_mangle)]
extern "C" fn answer(length: usize) {
    let mut request = vec![0; length];
    // SAFETY: the worker writes the `length` bytes that it announced.
    unsafe { read_request(request.as_mut_ptr()) };
    let (is_refusal, text) = match reply_to(&request) {
        Ok(answer) => (false, answer),
        Err(cause) => (true, cause.to_string()),
    };
    // SAFETY: the worker only reads these bytes, and does so before it returns.
    unsafe { write_reply(is_refusal, text.as_ptr(), text.len()) };
}

fn reply_to(request: &[u8]) -> Result<String> {
    let mut parts = request.splitn(2, |&byte| byte == b'\n');
    let (path, body) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let route = ROUTES.iter().find(|route| route.path.as_bytes() == path);
    let route = route.ok_or_else(|| Error::new("there is no such route"))?;
    // Workers share no memory with the page, which stops a search by ending its worker.
    ludograph_play::answer(route, body, TIME_LIMIT, &AtomicBool::new(false))
}
