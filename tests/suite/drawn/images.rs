//! Picks operands and options for convolutions, pools, resampling and normalization.

use serde_json::{Value as Json, json};
use webnn_wg::DataType::{self, Float16, Float32, Int8, Uint8};

use super::Data;
use super::dice::*;
use super::graph::Value;

struct Image {
    x: Value,
    layout: Option<&'static str>,
}

impl Image {
    fn draw(g: &Drawing, types: &[DataType]) -> Option<Self> {
        let x = g.operand_or(types, 4..=4, &|data_type| g.fresh(data_type, &g.sizes(4, 1, 6)))?;
        Some(Self { x, layout: g.option(&["nchw", "nhwc"]) })
    }

    fn axis(&self, letter: char) -> usize {
        self.layout.unwrap_or("nchw").find(letter).unwrap()
    }

    fn size(&self, letter: char) -> usize {
        self.x.shape()[self.axis(letter)]
    }
}

fn sliding(g: &Drawing) -> Json {
    json!({
        "padding": g.maybe(g.sizes(4, 0, 2)), "strides": g.maybe(g.sizes(2, 1, 3)), "dilations": g.maybe(g.sizes(2, 1, 2)),
    })
}

pub fn convolution(g: &Drawing, op: &'static str) -> Option<()> {
    let (image, mut options, taps) = (Image::draw(g, FLOATS)?, sliding(g), g.sizes(2, 1, 3));
    let (channels, each) = (image.size('c'), g.between(1, 6));
    let groups = g.pick(&[1, g.divisor(channels)]);
    let (layouts, features, inputs): (&[_], _, _) = match op {
        "conv2d" => (&["oihw", "hwio", "ohwi", "ihwo"], each * groups, channels / groups),
        _ => (&["iohw", "hwoi", "ohwi"], each, channels),
    };
    if op == "convTranspose2d" {
        let item = |name: &str, i: usize, default| options[name][i].as_i64().unwrap_or(default);
        let extra = [0, 1].map(|i| g.between(0, item("strides", i, 1) as usize - 1) as i64);
        let sizes = [(0, 'h'), (1, 'w')].map(|(i, letter)| {
            let reach = (taps[i] as i64 - 1) * item("dilations", i, 1) + 1;
            let padding = item("padding", 2 * i, 0) + item("padding", 2 * i + 1, 0);
            (image.size(letter) as i64 - 1) * item("strides", i, 1) + reach - padding + extra[i]
        });
        if let Some((name, value)) = g.option(&[("outputPadding", extra), ("outputSizes", sizes)]) {
            options[name] = json!(value);
        }
    }
    let (layout, data_type) = (g.option(layouts), image.x.data_type());
    let size = |letter| [features, inputs, taps[0], taps[1]]["oihw".find(letter).unwrap()];
    let shape = Vec::from_iter(layout.unwrap_or(layouts[0]).chars().map(size));
    let filter = g.within(data_type, &shape, -1.0, 1.0);
    options["bias"] = json!(g.optional(data_type, &[each * groups]));
    options["groups"] = json!((groups > 1).then_some(groups));
    options["inputLayout"] = json!(image.layout);
    options["filterLayout"] = json!(layout);
    g.add(op, &[&image.x, &filter], options)
}

pub fn pool(g: &Drawing, op: &'static str) -> Option<()> {
    let image = Image::draw(g, if op == "maxPool2d" { NUMERIC } else { FLOATS })?;
    let mut options = sliding(g);
    options["layout"] = json!(image.layout);
    options["outputShapeRounding"] = json!(g.pick(&["floor", "ceil"]));
    options["windowDimensions"] = json!(g.chance(0.85).then(|| g.sizes(2, 1, 4)));
    if g.chance(0.2) {
        let pooled = g.peek(op, (*image.x).clone(), options.clone())?;
        options["outputSizes"] = json!(['h', 'w'].map(|letter| pooled.shape()[image.axis(letter)]));
        options["outputShapeRounding"] = json!(g.option(&["floor", "ceil"]));
    }
    g.add(op, &[&image.x], options)
}

pub fn global_pool(g: &Drawing, op: &'static str) -> Option<()> {
    let image = Image::draw(g, if op == "globalMaxPool" { NUMERIC } else { FLOATS })?;
    g.add(op, &[&image.x], json!({"layout": image.layout}))
}

pub fn resample(g: &Drawing, op: &'static str) -> Option<()> {
    let x = g.operand(&[Float32, Float16, Int8, Uint8], 4..=4)?;
    let mut options = json!({
        "mode": g.option(&["nearest-neighbor", "linear"]), "axes": g.option(&[vec![2, 3], vec![1, 2], g.sample(4, 2)]),
    });
    let scales = [(); 2].map(|()| g.pick(&[0.5, 0.75, 1.0, 1.5, 2.0, 2.0, 3.0]));
    match g.chance(0.5) {
        true => options["scales"] = json!(scales),
        false => options["sizes"] = json!(g.sizes(2, 1, 7)),
    }
    g.add(op, &[&x], options)
}

fn affine(g: &Drawing, x: &Value, shape: &[usize]) -> Json {
    let [scale, bias] = [(); 2].map(|()| g.optional(x.data_type(), shape));
    json!({"scale": scale, "bias": bias, "epsilon": g.option(&[1e-3, 0.25])})
}

pub fn batch_normalization(g: &Drawing, op: &'static str) -> Option<()> {
    let x = g.operand(FLOATS, 1..=5)?;
    let axis = g.between(0, x.rank() - 1);
    let shape = [x.shape()[axis]];
    let (mean, variance) =
        (g.fresh(x.data_type(), &shape), g.within(x.data_type(), &shape, 0.1, 4.0));
    let mut options = affine(g, &x, &shape);
    options["axis"] = json!((axis != 1 || g.chance(0.5)).then_some(axis));
    g.add(op, &[&x, &mean, &variance], options)
}

pub fn instance_normalization(g: &Drawing, op: &'static str) -> Option<()> {
    let image = Image::draw(g, FLOATS)?;
    if g.data == Data::Tame {
        // An engine may scale first and subtract the mean after, which then cancels most digits.
        let pooled = |op| g.peek(op, (*image.x).clone(), json!({"layout": image.layout}));
        let (means, norms) = (pooled("averagePool2d")?.to_f64(), pooled("l2Pool2d")?.to_f64());
        let pixels = (image.size('h') * image.size('w')) as f64;
        let is_spread = |(mean, norm): (&f64, &f64)| 1.01 * mean * mean <= norm * norm / pixels;
        means.iter().zip(&norms).all(is_spread).then_some(())?;
    }
    let mut options = affine(g, &image.x, &[image.size('c')]);
    options["layout"] = json!(image.layout);
    g.add(op, &[&image.x], options)
}

pub fn layer_normalization(g: &Drawing, op: &'static str) -> Option<()> {
    let x = g.operand(FLOATS, 0..=5)?;
    let written = g.maybe(g.some_axes(x.rank()));
    let axes = written.clone().unwrap_or_else(|| (1..x.rank()).collect());
    let mut options = affine(g, &x, &Vec::from_iter(axes.iter().map(|&axis| x.shape()[axis])));
    options["axes"] = json!(written);
    g.add(op, &[&x], options)
}
