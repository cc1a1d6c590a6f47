//! `ludograph serve`.

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use clap::Args;
use ludograph_base::Result;
use ludograph_batch::Context;
use ludograph_jobs::flags::seconds;
use ludograph_web::Server;

/// Play Sudoku, Hex, Kayles and Geography in the browser
#[derive(Args)]
#[command(after_help = "Example:\n  ludograph serve --port 8000")]
pub(super) struct Serve {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 7810)]
    port: u16,

    /// The address to listen on; any but a loopback address lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: IpAddr,

    /// The longest that the engine works on one request
    #[arg(long, value_name = "SECS", value_parser = seconds, default_value = "30")]
    timeout: Duration,
}

impl Serve {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        let server = Server::bind(SocketAddr::new(self.host, self.port), self.timeout)?;
        let mut address = server.address();
        if !self.host.is_loopback() {
            context.tell("Anyone who can reach this port can use the page: there is no password.");
        }
        // Browsers refuse to open the address that stands for all.
        match self.host {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
            host if host.is_unspecified() => address.set_ip(std::net::Ipv6Addr::LOCALHOST.into()),
            _ => {}
        }
        writeln!(std::io::stdout(), "http://{address}/")?;
        context.tell("Open that address in a browser. Ctrl-C stops the server.");
        server.run()
    }
}
