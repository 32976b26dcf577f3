//! A D-Bus session of the test's own, with a notification server on it.

use std::{
    collections::HashMap,
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::Arc,
};

use parking_lot::Mutex;
use tempfile::TempDir;
use zbus::{blocking::Connection, zvariant::OwnedValue};

const NAME: &str = "org.freedesktop.Notifications";
const PATH: &str = "/org/freedesktop/Notifications";

pub struct Desktop {
    pub address: String,
    shown: Arc<Mutex<Vec<(String, String)>>>,
    connection: Connection,
    bus: Child,
    _folder: TempDir,
}

struct Server(Arc<Mutex<Vec<(String, String)>>>);

#[zbus::interface(name = "org.freedesktop.Notifications")]
impl Server {
    fn get_capabilities(&self) -> Vec<&str> {
        vec!["actions", "body", "body-markup"]
    }

    #[allow(clippy::too_many_arguments, unused_variables)]
    fn notify(
        &self,
        app: &str,
        replaces: u32,
        icon: &str,
        title: String,
        body: String,
        actions: Vec<String>,
        hints: HashMap<String, OwnedValue>,
        timeout: i32,
    ) -> u32 {
        let mut shown = self.0.lock();
        shown.push((title, body));
        shown.len().try_into().unwrap()
    }
}

impl Desktop {
    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        let (socket, config) = (folder.path().join("bus"), folder.path().join("bus.conf"));
        // The usual configuration would start the system's own services on demand.
        let policy = r#"<policy context="default"><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>"#;
        fs::write(&config, format!("<busconfig><listen>unix:path={}</listen>{policy}</busconfig>", socket.display()))
            .unwrap();
        let mut bus = Command::new("dbus-daemon");
        bus.args(["--nofork", "--print-address", "--config-file"]).arg(config).stdout(Stdio::piped());
        let mut bus = bus.spawn().expect("dbus-daemon is installed; scripts/test installs it");
        let address = BufReader::new(bus.stdout.take().unwrap()).lines().next().expect("the bus starts").unwrap();

        let shown = Arc::default();
        let builder = zbus::blocking::connection::Builder::address(address.as_str()).unwrap();
        let builder = builder.serve_at(PATH, Server(Arc::clone(&shown))).unwrap().name(NAME).unwrap();
        let connection = builder.build().expect("the server joins the bus");
        Self { address, shown, connection, bus, _folder: folder }
    }

    /// Each notification's title and body.
    pub fn shown(&self) -> Vec<(String, String)> {
        self.shown.lock().clone()
    }

    /// `number` is counted from 1.
    pub fn click(&self, number: u32) {
        self.connection.emit_signal(None::<&str>, PATH, NAME, "ActionInvoked", &(number, "default")).unwrap();
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.bus.kill().and_then(|()| self.bus.wait()).expect("the bus ends");
    }
}
