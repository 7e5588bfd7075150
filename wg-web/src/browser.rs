//! The few parts of WebNN and of `fetch` that are called by name. web-sys has no WebNN.

use js_sys::{Array, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use webnn_wg::DataType;
use webnn_wg::run::{Error, ErrorKind};

#[wasm_bindgen]
extern "C" {
    pub(crate) type Ml;
    #[wasm_bindgen(method, catch, js_name = createContext)]
    pub(crate) fn create_context(this: &Ml, options: &Object) -> Result<Promise, JsValue>;

    pub(crate) type Context;
    #[wasm_bindgen(method, catch, js_name = createTensor)]
    pub(crate) fn create_tensor(this: &Context, descriptor: &Object) -> Result<Promise, JsValue>;
    #[wasm_bindgen(method, catch, js_name = writeTensor)]
    pub(crate) fn write_tensor(
        this: &Context,
        tensor: &Resource,
        bytes: &[u8],
    ) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = readTensor)]
    pub(crate) fn read_tensor(this: &Context, tensor: &Resource) -> Result<Promise, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub(crate) fn dispatch(
        this: &Context,
        graph: &Resource,
        inputs: &Object,
        outputs: &Object,
    ) -> Result<(), JsValue>;

    /// A context, a graph or a tensor.
    pub(crate) type Resource;
    #[wasm_bindgen(method, catch)]
    pub(crate) fn destroy(this: &Resource) -> Result<(), JsValue>;

    #[wasm_bindgen(js_name = MLGraphBuilder)]
    pub(crate) type Builder;
    #[wasm_bindgen(constructor, catch, js_class = "MLGraphBuilder")]
    pub(crate) fn new(context: &Context) -> Result<Builder, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub(crate) fn input(
        this: &Builder,
        name: &JsValue,
        descriptor: &Object,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub(crate) fn constant(
        this: &Builder,
        descriptor: &Object,
        bytes: &[u8],
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub(crate) fn build(this: &Builder, outputs: &Object) -> Result<Promise, JsValue>;

    #[wasm_bindgen(catch)]
    pub(crate) fn fetch(url: &str) -> Result<Promise, JsValue>;
}

/// `undefined` if there is no such property, or no object.
pub(crate) fn get(object: &JsValue, key: &str) -> JsValue {
    Reflect::get(object, &key.into()).unwrap_or_default()
}

pub(crate) fn set(object: &Object, key: &JsValue, value: &JsValue) {
    // Only a frozen object or a setter could refuse, and these objects are our own.
    let _ = Reflect::set(object, key, value);
}

pub(crate) fn call(object: &JsValue, method: &str, arguments: &Array) -> Result<JsValue, JsValue> {
    Reflect::apply(get(object, method).unchecked_ref::<js_sys::Function>(), object, arguments)
}

pub(crate) async fn settled(promise: Result<Promise, JsValue>) -> Result<JsValue, JsValue> {
    JsFuture::from(promise?).await
}

pub(crate) fn descriptor(data_type: DataType, shape: &[usize]) -> Object {
    let descriptor = Object::new();
    set(&descriptor, &"dataType".into(), &data_type.long_name().into());
    set(
        &descriptor,
        &"shape".into(),
        &Array::from_iter(shape.iter().map(|&size| JsValue::from(size as u32))),
    );
    descriptor
}

/// What the browser threw. A lost context has a kind of its own.
pub(crate) fn failure(kind: ErrorKind, what: &str, thrown: &JsValue) -> Error {
    let [name, message] = ["name", "message"].map(|key| get(thrown, key).as_string());
    let kind = if name.as_deref() == Some("InvalidStateError") { ErrorKind::Lost } else { kind };
    let why = message.or_else(|| thrown.as_string());
    Error::new(kind, format!("{what}: {}", why.as_deref().unwrap_or("the browser gave no reason")))
}
