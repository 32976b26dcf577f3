//! The phones and tablets that a tab can stand in for.

use chromiumoxide::cdp::browser_protocol::emulation::SetTouchEmulationEnabledParams;
use serde::de::IgnoredAny;
use serde_json::json;
use tiller_protocol::Size;

use crate::{BrowserError, cdp::Session};

#[derive(Debug)]
pub struct Device {
    name: &'static str,
    /// What is left of the screen for the page, in CSS pixels.
    pub(crate) viewport: Size,
    pub(crate) scale: f64,
    system: System,
}

#[derive(Debug)]
enum System {
    Iphone,
    Ipad,
    Android,
}

const fn device(name: &'static str, width: u32, height: u32, scale: f64, system: System) -> Device {
    Device { name, viewport: Size { width, height }, scale, system }
}

static DEVICES: [Device; 5] = [
    device("iphone", 393, 659, 3.0, System::Iphone),
    device("iphone-se", 375, 553, 2.0, System::Iphone),
    device("pixel", 412, 839, 2.625, System::Android),
    device("galaxy", 360, 700, 3.0, System::Android),
    device("ipad", 820, 1106, 2.0, System::Ipad),
];

impl Device {
    /// Letter case, spaces and hyphens do not matter. A model's number is ignored, and `phone` is an iPhone.
    pub fn named(name: &str) -> Result<&'static Self, BrowserError> {
        let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        let wanted = plain(name);
        let wanted = match wanted.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "phone" => "iphone",
            other => other,
        };
        DEVICES.iter().find(|device| plain(device.name) == wanted).ok_or_else(|| BrowserError::UnknownDevice {
            name: name.to_owned(),
            known: DEVICES.iter().map(|device| device.name).collect(),
        })
    }

    /// Gives a page or a frame the device's touch screen and name. `version` is the browser's major version.
    pub(crate) fn emulate(&self, session: &Session, version: &str) {
        session.post(SetTouchEmulationEnabledParams { enabled: true, max_touch_points: Some(5) });
        let safari = |system: &str, platform: &str| {
            let engine = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1";
            json!({ "userAgent": format!("Mozilla/5.0 ({system} 18_0 like Mac OS X) {engine}"), "platform": platform })
        };
        let agent = match self.system {
            System::Iphone => safari("iPhone; CPU iPhone OS", "iPhone"),
            System::Ipad => safari("iPad; CPU OS", "iPad"),
            System::Android => json!({
                "userAgent": format!(
                    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/{version}.0.0.0 Mobile Safari/537.36"
                ),
                "platform": "Linux armv81",
                "userAgentMetadata": {
                    "platform": "Android", "platformVersion": "15", "architecture": "", "model": "", "mobile": true,
                },
            }),
        };
        drop(session.call_raw::<IgnoredAny, _>("Emulation.setUserAgentOverride", &agent));
    }
}
