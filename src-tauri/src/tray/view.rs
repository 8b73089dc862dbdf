//! The native icon and menu.

use switchboard_api::{Level, Status};
use tauri::{
    AppHandle, Result, Wry,
    image::Image,
    menu::{IsMenuItem, Menu, MenuItem, PredefinedMenuItem, Submenu},
    tray::{TrayIcon, TrayIconBuilder},
};

use super::{command, model::Entry};

pub struct Tray {
    icon: TrayIcon,
    level: Level,
    menu: Vec<Entry>,
    /// The items that show the menu's `Text` entries, in their order.
    texts: Vec<MenuItem<Wry>>,
}

impl Tray {
    pub fn new(handle: &AppHandle) -> Result<Self> {
        let level = Level::Idle;
        let icon = TrayIconBuilder::with_id("switchboard")
            .icon(image(level)?)
            // Some Linux panels never show an icon that starts without a menu.
            .menu(&Menu::new(handle)?)
            .on_menu_event(command::on_click)
            .build(handle)?;
        let tray = Self { icon, level, menu: Vec::new(), texts: Vec::new() };
        tray.draw_icon()?;
        Ok(tray)
    }

    pub fn show(&mut self, status: &Status, menu: Vec<Entry>) -> Result<()> {
        if std::mem::replace(&mut self.level, status.level) != status.level {
            self.draw_icon()?;
        }
        if menu == self.menu {
            return Ok(());
        }
        // A new menu closes the open one, so counts and times change in place.
        if same_but_for_texts(&self.menu, &menu) {
            for ((item, old), new) in self.texts.iter().zip(texts(&self.menu)).zip(texts(&menu)) {
                if old != new {
                    item.set_text(literal(new))?;
                }
            }
        } else {
            let (handle, mut texts) = (self.icon.app_handle(), Vec::new());
            let native = Menu::new(handle)?;
            build(handle, &menu, &mut texts, &|item| native.append(item))?;
            self.icon.set_menu(Some(native))?;
            self.texts = texts;
        }
        self.menu = menu;
        self.icon.set_tooltip(Some(format!("Switchboard: {}", status.headline)))
    }

    fn draw_icon(&self) -> Result<()> {
        self.icon.set_icon_templated(Some(image(self.level)?))
    }
}

fn build(
    handle: &AppHandle,
    entries: &[Entry],
    texts: &mut Vec<MenuItem<Wry>>,
    append: &dyn Fn(&dyn IsMenuItem<Wry>) -> Result<()>,
) -> Result<()> {
    entries.iter().try_for_each(|entry| match entry {
        Entry::Separator => append(&PredefinedMenuItem::separator(handle)?),
        Entry::Item(label, command) => {
            append(&MenuItem::with_id(handle, command.id()?, label, true, None::<&str>)?)
        }
        Entry::Text(text) => {
            let item = MenuItem::new(handle, literal(text), false, None::<&str>)?;
            texts.push(item.clone());
            append(&item)
        }
        Entry::Submenu(label, entries) => {
            let submenu = Submenu::new(handle, literal(label), true)?;
            build(handle, entries, texts, &|item| submenu.append(item))?;
            append(&submenu)
        }
    })
}

fn texts(entries: &[Entry]) -> Vec<&str> {
    let nested = entries.iter().flat_map(|entry| match entry {
        Entry::Text(text) => vec![text.as_str()],
        Entry::Submenu(_, entries) => texts(entries),
        _ => Vec::new(),
    });
    nested.collect()
}

fn same_but_for_texts(old: &[Entry], new: &[Entry]) -> bool {
    old.len() == new.len()
        && old.iter().zip(new).all(|pair| match pair {
            (Entry::Text(_), Entry::Text(_)) => true,
            (Entry::Submenu(old_label, old), Entry::Submenu(new_label, new)) => {
                old_label == new_label && same_but_for_texts(old, new)
            }
            (old, new) => old == new,
        })
}

/// A lone `&` would mark a shortcut key.
fn literal(text: &str) -> String {
    text.replace('&', "&&")
}

fn image(level: Level) -> Result<Image<'static>> {
    macro_rules! icon {
        ($name:literal) => {
            if cfg!(target_os = "macos") {
                include_bytes!(concat!("../../../icons/tray/", $name, "-template.png")).as_slice()
            } else {
                include_bytes!(concat!("../../../icons/tray/", $name, ".png")).as_slice()
            }
        };
    }
    Image::from_bytes(match level {
        Level::Idle => icon!("idle"),
        Level::Working => icon!("working"),
        Level::Attention => icon!("attention"),
        Level::Stopped => icon!("stopped"),
    })
}
