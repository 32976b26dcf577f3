//! SeaweedFS, a real S3 server, on loopback and with its telemetry off.

use std::{
    fs::{self, File},
    net::TcpListener,
    path::Path,
    process::{Child, Command},
};

use serde_json::json;
use tempfile::TempDir;
use tiller_tests::eventually;

pub const KEY: &str = "tiller";
pub const SECRET: &str = "tiller-secret";
const PARTS: [&str; 4] = ["master", "volume", "filer", "s3"];

pub struct Seaweed {
    server: Child,
    /// For each part, its HTTP port and its gRPC port.
    ports: [[u16; 2]; 4],
    _home: TempDir,
}

impl Seaweed {
    /// Anyone may read the bucket, and only `KEY` may write to it.
    pub fn serve(bucket: &str) -> Self {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../scripts/install-s3");
        let installed = Command::new(script).output().expect("scripts/install-s3 runs");
        assert!(installed.status.success(), "{}", String::from_utf8_lossy(&installed.stderr));
        let program = Path::new(String::from_utf8(installed.stdout).expect("a path").trim()).join("weed");

        let home = TempDir::new().expect("a home for SeaweedFS");
        let identities = json!({"identities": [
            {"name": "writer", "credentials": [{"accessKey": KEY, "secretKey": SECRET}], "actions": ["Read", "Write"]},
            {"name": "anonymous", "actions": ["Read", "List"]},
        ]});
        fs::write(home.path().join("s3.json"), identities.to_string()).expect("its settings");
        let free = PARTS.map(|_| [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").expect("a free port")));
        let ports = free.map(|pair| pair.map(|listener| listener.local_addr().expect("the port").port()));

        let mut command = Command::new(program);
        command.args(["server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"]);
        command.args([
            "-master.peers=none",
            "-master.volumeSizeLimitMB=16",
            "-volume.max=20",
            "-volume.minFreeSpace=0",
        ]);
        command.args(["-s3", "-s3.config=s3.json", "-s3.port.iceberg=0"]);
        command.args(["filer", "s3"].map(|part| format!("-{part}.localSocket={}/{part}.sock", home.path().display())));
        for (part, [http, grpc]) in PARTS.into_iter().zip(ports) {
            command.args([format!("-{part}.port={http}"), format!("-{part}.port.grpc={grpc}")]);
        }
        let log = File::create(home.path().join("log")).expect("a log file");
        command.env_clear().env("HOME", home.path()).current_dir(home.path());
        let server =
            command.stdout(log.try_clone().expect("a log file")).stderr(log).spawn().expect("SeaweedFS starts");

        let log = home.path().join("log");
        let seaweed = Self { server, ports, _home: home };
        let folder = format!("http://127.0.0.1:{}/buckets/{bucket}/", ports[2][0]);
        let is_up = eventually(|| curl(&["--request", "POST", &folder]).is_some())
            && eventually(|| seaweed.get(bucket).is_some());
        assert!(is_up, "SeaweedFS does not answer:\n{}", fs::read_to_string(log).expect("its log"));
        seaweed
    }

    pub fn endpoint(&self) -> String {
        format!("http://127.0.0.1:{}", self.ports[3][0])
    }

    /// `BUCKET/KEY` gives the object, and `BUCKET` a listing.
    pub fn get(&self, path: &str) -> Option<Vec<u8>> {
        curl(&[reqwest::Url::parse(&format!("{}/{path}", self.endpoint())).expect("an address").as_str()])
    }
}

fn curl(args: &[&str]) -> Option<Vec<u8>> {
    let output = Command::new("curl").args(["--silent", "--fail", "--noproxy", "*"]).args(args).output();
    Some(output.expect("curl runs")).filter(|output| output.status.success()).map(|output| output.stdout)
}

impl Drop for Seaweed {
    fn drop(&mut self) {
        if let Err(error) = self.server.kill().and_then(|()| self.server.wait()) {
            eprintln!("could not end SeaweedFS: {error}");
        }
        // No flag moves these.
        for (part, [_, grpc]) in PARTS.into_iter().zip(self.ports) {
            if let Err(error) = fs::remove_file(format!("/tmp/seaweedfs-{part}-grpc-{grpc}.sock")) {
                eprintln!("could not remove a socket of SeaweedFS: {error}");
            }
        }
    }
}
