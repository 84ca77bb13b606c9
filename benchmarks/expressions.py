"""python -m benchmarks.expressions: which `mien face` stills a classifier names rightly.

The judge is face-api's expression network, which was trained on photographs. npm fetches it into a
scratch folder. The target is 70%.
"""

import json
import shutil
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from mien.actor import portrait
from mien.avatar.cast import list_cast
from mien.export import save_picture

_PACKAGES = (
    "@vladmandic/face-api@1.7.15",
    "@tensorflow/tfjs@4.22.0",
    "@tensorflow/tfjs-backend-wasm@4.22.0",
    "pngjs@7.0.0",
)
_LABELS = {
    "neutral": "neutral",
    "happiness": "happy",
    "sadness": "sad",
    "anger": "angry",
    "fear": "fearful",
    "surprise": "surprised",
    "disgust": "disgusted",
}
_JUDGE = """
const tf = require("@tensorflow/tfjs"), { PNG } = require("pngjs"), fs = require("fs");
const api = require("@vladmandic/face-api/dist/face-api.node-wasm.js");
(async () => {
  await tf.setBackend("wasm");
  for (const net of ["tinyFaceDetector", "faceLandmark68Net", "faceExpressionNet"])
    await api.nets[net].loadFromDisk("node_modules/@vladmandic/face-api/model");
  const finder = new api.TinyFaceDetectorOptions({ inputSize: 224, scoreThreshold: 0.1 });
  const named = {};
  for (const file of fs.readdirSync(".").filter((name) => name.endsWith(".png"))) {
    const { data, width, height } = PNG.sync.read(fs.readFileSync(file));
    const rgba = tf.tensor3d(new Uint8Array(data), [height, width, 4], "int32");
    const rgb = rgba.slice([0, 0, 0], [-1, -1, 3]);
    const face = await api.detectSingleFace(rgb, finder).withFaceLandmarks().withFaceExpressions();
    named[file] = face ? face.expressions.asSortedArray()[0].expression : "no face";
  }
  console.log(JSON.stringify(named));
})();
"""


def main() -> None:
    actors = [member["name"] for member in list_cast()]
    with tempfile.TemporaryDirectory() as scratch:
        install = [shutil.which("npm") or "npm", "install", "--silent", "--prefix", ".", *_PACKAGES]
        subprocess.run(install, cwd=scratch, check=True)
        for actor in actors:
            for expression in _LABELS:
                still = portrait(actor, {}, (expression, 1))
                still = replace(still, size=(512, 512))
                save_picture(still, Path(scratch, f"{actor}-{expression}.png"))
        named = json.loads(subprocess.check_output(["node", "-e", _JUDGE], cwd=scratch))
    for actor in actors:
        seen = {expression: named[f"{actor}-{expression}.png"] for expression in _LABELS}
        wrong = [f"{shown} as {label}" for shown, label in seen.items() if label != _LABELS[shown]]
        print(f"{actor}: {len(seen) - len(wrong)} of {len(seen)}", *wrong, sep="; ")


if __name__ == "__main__":
    main()
