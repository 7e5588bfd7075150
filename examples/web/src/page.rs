//! The elements of `page/index.html`, and the files that the visitor gives.

use std::cell::RefCell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Poll, Waker};

use js_sys::{Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Document, DragEvent, Element, Event, File, FileList, HtmlInputElement, Response, Window,
};

use crate::Outcome;
use crate::resnet::params::CLASSES;

pub struct Page {
    document: Document,
    /// The newest file that is yet to be looked at, and who waits for one.
    inbox: Rc<RefCell<(Option<File>, Option<Waker>)>>,
}

pub fn window() -> Outcome<Window> {
    Ok(web_sys::window().ok_or("no window")?)
}

pub fn describe(error: &JsValue) -> String {
    let message = error.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    message.or_else(|| error.as_string()).unwrap_or_else(|| format!("{error:?}"))
}

pub async fn fetch_labels() -> Outcome<Vec<String>> {
    let response: Response =
        JsFuture::from(window()?.fetch_with_str("config.json")).await?.dyn_into()?;
    if !response.ok() {
        return Err(format!(
            "cannot fetch `config.json`: the server answers {}",
            response.status()
        )
        .into());
    }
    let labels = Reflect::get(&JsFuture::from(response.json()?).await?, &"id2label".into())?;
    let label =
        |id| Ok(Reflect::get_u32(&labels, id)?.as_string().ok_or("`config.json` lacks a label")?);
    (0..CLASSES as u32).map(label).collect()
}

impl Page {
    pub fn new() -> Outcome<Self> {
        let page =
            Self { document: window()?.document().ok_or("no document")?, inbox: Rc::default() };
        let input: HtmlInputElement = page.element("file")?;
        page.take_files("change", move |_| input.files())?;
        page.take_files("drop", |event| event.dyn_ref::<DragEvent>()?.data_transfer()?.files())?;
        // Unless this event is handled too, the browser opens the file itself.
        page.take_files("dragover", |_| None)?;
        Ok(page)
    }

    fn take_files(
        &self,
        event: &str,
        files: impl Fn(&Event) -> Option<FileList> + 'static,
    ) -> Outcome {
        let inbox = self.inbox.clone();
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            event.prevent_default();
            if let Some(file) = files(&event).and_then(|files| files.get(0)) {
                inbox.replace((Some(file), None)).1.into_iter().for_each(Waker::wake);
            }
        });
        self.document
            .add_event_listener_with_callback(event, listener.into_js_value().unchecked_ref())
    }

    pub async fn next_file(&self) -> File {
        poll_fn(|context| match self.inbox.replace((None, Some(context.waker().clone()))) {
            (Some(file), _) => Poll::Ready(file),
            (None, _) => Poll::Pending,
        })
        .await
    }

    pub fn element<T: JsCast>(&self, id: &str) -> Outcome<T> {
        Ok(self.document.get_element_by_id(id).ok_or(id)?.unchecked_into())
    }

    fn set_status(&self, text: &str, class: &str) -> Outcome {
        let status: Element = self.element("status")?;
        status.set_text_content(Some(text));
        self.element::<Element>("progress")?
            .toggle_attribute_with_force("hidden", class != "busy")?;
        status.set_attribute("class", class)
    }

    pub fn say(&self, text: &str) -> Outcome {
        self.set_status(text, "")
    }

    pub fn fail(&self, text: &str) -> Outcome {
        self.set_status(text, "error")
    }

    /// Says what is about to keep the page busy, and lets the browser show that first.
    pub async fn wait(&self, text: &str) -> Outcome {
        self.set_status(text, "busy")?;
        self.element::<Element>("progress")?.remove_attribute("value")?;
        let window = window()?;
        let mut later =
            |done, _| _ = window.set_timeout_with_callback_and_timeout_and_arguments_0(&done, 40);
        JsFuture::from(Promise::new(&mut later)).await.map(drop)
    }

    pub fn show_progress(&self, done: u64, total: Option<u64>) -> Outcome {
        let of = total.map(|total| format!(" of {}", total / 1_000_000)).unwrap_or_default();
        self.set_status(&format!("Loading the weights: {}{of} MB", done / 1_000_000), "busy")?;
        let bar: Element = self.element("progress")?;
        match total {
            Some(total @ 1..) => {
                bar.set_attribute("value", &(done as f64 / total as f64).to_string())
            }
            _ => bar.remove_attribute("value"),
        }
    }

    pub fn show_engine(&self, text: &str) -> Outcome {
        self.element::<Element>("engine")?.set_text_content(Some(text));
        Ok(())
    }

    pub fn show_labels(&self, labels: &[(&str, f32)]) -> Outcome {
        let list: Element = self.element("labels")?;
        list.set_text_content(None);
        for (label, probability) in labels {
            let [item, name, share, bar] =
                ["li", "span", "b", "meter"].map(|tag| self.document.create_element(tag));
            let (item, name, share, bar) = (item?, name?, share?, bar?);
            name.set_text_content(Some(label));
            share.set_text_content(Some(&format!("{:.1}%", 100.0 * probability)));
            bar.set_attribute("value", &probability.to_string())?;
            item.append_with_node_3(&name, &share, &bar)?;
            list.append_child(&item)?;
        }
        Ok(())
    }
}
