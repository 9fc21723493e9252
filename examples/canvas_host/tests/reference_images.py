"""Writes pictures in every format that Pillow and ImageMagick offer, each beside the pixels that Pillow reads from it.

reference_images.py FOLDER         the set that decode_images.patlang checks
reference_images.py --time FILE    one picture of 4 megapixels, and the least time in which Pillow decodes it
"""

import random
import subprocess
import sys
import timeit
from pathlib import Path

from PIL import Image, ImageChops

PNG_DEPTHS = {0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16]}


def photograph(width: int, height: int) -> Image.Image:
    """Smooth shapes under noise, so that every filter and both literals and matches have a use."""
    size = (width, height)
    generator = random.Random(width)
    shapes = [
        Image.effect_mandelbrot(size, (-2, -1.2, 1, 1.2), 60),
        Image.linear_gradient("L").resize(size),
        Image.radial_gradient("L").resize(size),
        Image.linear_gradient("L").rotate(90).resize(size),
    ]
    noises = [Image.frombytes("L", size, generator.randbytes(width * height)).point(lambda v: v // 32) for _ in shapes]
    return Image.merge("RGBA", [ImageChops.add(shape, noise) for shape, noise in zip(shapes, noises)])


def write_with_pillow(folder: Path, picture: Image.Image) -> None:
    opaque = picture.convert("RGB")
    for mode in ["1", "L", "LA", "P", "RGB", "RGBA"]:
        picture.convert(mode).save(folder / f"pillow-{mode}.png")
    for mode in ["1", "L", "P", "RGB", "RGBA"]:
        (picture if mode == "RGBA" else opaque).convert(mode).save(folder / f"pillow-{mode}.bmp")
    for bits in [1, 2, 4]:
        opaque.quantize(1 << bits).save(folder / f"pillow-P{bits}.png", bits=bits, transparency=1)
    for mode in ["L", "RGB"]:
        keyed = opaque.convert(mode)
        keyed.save(folder / f"pillow-{mode}-key.png", transparency=keyed.getpixel((5, 5)))
    for level in [0, 1, 9]:
        photograph(400, 300).save(folder / f"pillow-level{level}.png", compress_level=level)
    Image.new("RGB", (700, 500), "teal").save(folder / "pillow-flat.png")


def write_with_imagemagick(folder: Path) -> None:
    def convert(source: str, options: str, target: str, form: str = "") -> None:
        subprocess.run(["convert-im6", source, *options.split(), f"{form}magick-{target}"], cwd=folder, check=True)

    for colour_type, depths in PNG_DEPTHS.items():
        source = {0: "L", 2: "RGB", 3: "RGB", 4: "LA", 6: "RGBA"}[colour_type]
        for depth in depths:
            reduce = f"-colors {1 << depth}" if colour_type == 3 else f"-gamma 1.1 -depth {depth}"
            if colour_type == 0 and depth < 8:
                reduce = f"+dither -posterize {1 << depth} -depth {depth}"
            form = f"-strip -define png:color-type={colour_type} -define png:bit-depth={depth}"
            for interlace in ["None", "PNG"]:
                name = f"type{colour_type}-depth{depth}-{interlace}.png"
                convert(f"pillow-{source}.png", f"{reduce} {form} -interlace {interlace}", name)
                header = (folder / f"magick-{name}").read_bytes()[24:29]
                assert list(header) == [depth, colour_type, 0, 0, interlace == "PNG"], name
    for size in ["1x1", "1x9", "3x2", "5x5", "9x1"]:
        convert("pillow-RGB.png", f"-crop {size}+20+20 +repage -interlace PNG", f"{size}.png", "PNG24:")
    for version in ["BMP", "BMP2", "BMP3"]:
        convert("pillow-RGB.png", "", f"{version}-24.bmp", f"{version}:")
        for colours in [2, 16, 200]:
            convert("pillow-RGB.png", f"-colors {colours} -compress None", f"{version}-{colours}.bmp", f"{version}:")
    convert("pillow-RGB.png", "-colors 200 -compress RLE", "runs.bmp", "BMP3:")
    convert("pillow-RGBA.png", "", "alpha.bmp")
    for subtype in ["RGB555", "RGB565"]:
        convert("pillow-RGB.png", f"-define bmp:subtype={subtype}", f"{subtype}.bmp")


def rgba(path: Path) -> bytes:
    picture = Image.open(path)
    if picture.mode.startswith("I"):
        # Pillow would clip grey of 16 bits, where it takes the high byte of every other kind.
        picture = Image.frombytes("L", picture.size, bytes(level >> 8 for level in picture.getdata()))
    return picture.convert("RGBA").tobytes()


def main() -> None:
    place = Path(sys.argv[-1])
    if sys.argv[1] == "--time":
        photograph(2400, 1667).convert("RGB").save(place)
        print(round(1000 * min(timeit.repeat(lambda: Image.open(place).load(), number=1, repeat=5))), "ms")
        return
    place.mkdir(parents=True)
    write_with_pillow(place, photograph(67, 45))
    write_with_imagemagick(place)
    for path in list(place.iterdir()):
        Path(f"{path}.rgba").write_bytes(rgba(path))


if __name__ == "__main__":
    main()
