//! Boxes and numbers on a picture. Ten digits are all the font that it needs.

use image::{Rgb, RgbImage};
use tiller_protocol::Rect;

const BLACK: Rgb<u8> = Rgb([0, 0, 0]);
const WHITE: Rgb<u8> = Rgb([255, 255, 255]);
/// Neighbours differ, so that a number is read with the right box.
const INKS: [Rgb<u8>; 4] = [Rgb([200, 0, 40]), Rgb([0, 80, 200]), Rgb([0, 120, 50]), Rgb([140, 0, 170])];

/// Seven rows of five dots each.
const DIGITS: [[u8; 7]; 10] = [
    [0x0e, 0x11, 0x11, 0x11, 0x11, 0x11, 0x0e],
    [0x04, 0x0c, 0x04, 0x04, 0x04, 0x04, 0x0e],
    [0x0e, 0x11, 0x01, 0x02, 0x04, 0x08, 0x1f],
    [0x1e, 0x01, 0x01, 0x0e, 0x01, 0x01, 0x1e],
    [0x02, 0x06, 0x0a, 0x12, 0x1f, 0x02, 0x02],
    [0x1f, 0x10, 0x1e, 0x01, 0x01, 0x11, 0x0e],
    [0x06, 0x08, 0x10, 0x1e, 0x11, 0x11, 0x0e],
    [0x1f, 0x01, 0x02, 0x04, 0x08, 0x08, 0x08],
    [0x0e, 0x11, 0x11, 0x0e, 0x11, 0x11, 0x0e],
    [0x0e, 0x11, 0x11, 0x0f, 0x01, 0x02, 0x0c],
];
/// In pixels: a dot of a digit, and a box's line.
const DOT: f64 = 2.0;

pub fn scaled(rect: &Rect, scale: f64) -> Rect {
    Rect { x: rect.x * scale, y: rect.y * scale, width: rect.width * scale, height: rect.height * scale }
}

pub fn black_out(image: &mut RgbImage, Rect { x, y, width, height }: Rect) {
    fill(image, (x - DOT, y - DOT), (width + 2.0 * DOT, height + 2.0 * DOT), BLACK);
}

/// A box, with its number on a tag at its top right corner, since labels are usually at the left.
pub fn mark(image: &mut RgbImage, Rect { x, y, width, height }: Rect, number: u32) {
    let ink = INKS[number as usize % INKS.len()];
    fill(image, (x, y), (width, DOT), ink);
    fill(image, (x, y + height - DOT), (width, DOT), ink);
    fill(image, (x, y), (DOT, height), ink);
    fill(image, (x + width - DOT, y), (DOT, height), ink);

    let digits = number.to_string();
    let tag = ((6.0 * digits.len() as f64 + 1.0) * DOT, 9.0 * DOT);
    // Above the box where there is room, so that it hides nothing of a small control.
    let (left, top) =
        (((x + width).min(f64::from(image.width())) - tag.0).max(0.0).round(), (y - tag.1).max(0.0).round());
    fill(image, (left, top), tag, ink);
    for (digit, place) in digits.bytes().zip(0..) {
        for (dots, row) in DIGITS[usize::from(digit - b'0')].into_iter().zip(1..) {
            for column in (0..5).filter(|column| dots & (0x10 >> column) != 0) {
                fill(
                    image,
                    (left + f64::from(6 * place + column + 1) * DOT, top + f64::from(row) * DOT),
                    (DOT, DOT),
                    WHITE,
                );
            }
        }
    }
}

/// Whatever lies outside the picture is left out.
fn fill(image: &mut RgbImage, (x, y): (f64, f64), (width, height): (f64, f64), colour: Rgb<u8>) {
    let (right, bottom) =
        (((x + width).ceil() as u32).min(image.width()), ((y + height).ceil() as u32).min(image.height()));
    for row in y as u32..bottom {
        for column in x as u32..right {
            image.put_pixel(column, row, colour);
        }
    }
}
