"""Small papers in each format, and what a reader makes of them."""

import io
import zipfile
import zlib

from abbrev_core.formats import read_documents

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def read(folder, name, content, report=None):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    [document] = read_documents(path, report)
    return document


def blocks(document):
    return [(block.kind, document.text[slice(*block.span)]) for block in document.blocks]


def jats(body, back="", front=""):
    return (
        '<article><front><article-meta><article-id pub-id-type="doi">10.5555/a</article-id>'
        f"<title-group><article-title>Sleep</article-title></title-group>{front}</article-meta>"
        f"</front><body>{body}</body><back>{back}</back></article>"
    )


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, properties=""):
    content = "".join(each if each.startswith("<") else run(each) for each in runs)
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def docx(*body, **members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("[Content_Types].xml", "<Types/>")
        for name, content in {"document": f"<w:body>{''.join(body)}</w:body>", **members}.items():
            root = f'<w:{name} xmlns:w="{WORD}">{content}</w:{name}>'
            package.writestr(f"word/{name}.xml", root)
    return stream.getvalue()


def text_at(x, y, text, size=10, bold=False):
    """In Courier, whose characters are 0.6 of its size wide. `y` counts from the top."""
    escaped = text.replace("(", r"\(").replace(")", r"\)")
    return f"BT /F{1 + bold} {size} Tf {x} {800 - y} Td ({escaped}) Tj ET"


def lines_at(x, y, *lines, size=10, step=12):
    return [text_at(x, y + step * number, line, size) for number, line in enumerate(lines)]


def pdf(*pages, trailer="", glyphs=""):
    """Each page is a list of drawing commands. `glyphs` are the names of those from "{" on."""
    encoding = f"<</BaseEncoding/WinAnsiEncoding /Differences [123 {glyphs}]>>"
    fonts = "".join(
        f"/F{n} <</Type/Font /Subtype/Type1 /BaseFont/{name} /Encoding {encoding}>>"
        for n, name in enumerate(("Courier", "Courier-Bold"), 1)
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        b"<</Type/Catalog /Pages 2 0 R>>",
        f"<</Type/Pages /Count {len(pages)} /Kids [{kids}]>>".encode(),
    ]
    for page in pages:
        packed = zlib.compress("\n".join(page).encode("cp1252"))
        objects.append(
            f"<</Type/Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents {len(objects) + 2} 0 R "
            f"/Resources <</Font <<{fonts}>> >> >>".encode()
        )
        head = b"<</Filter/FlateDecode /Length %d>>" % len(packed)
        objects.append(head + b"\nstream\n" + packed + b"\nendstream")
    data, table = bytearray(b"%PDF-1.4\n"), b"0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    count = len(objects) + 1
    end = f"trailer\n<</Size {count} /Root 1 0 R {trailer}>>\nstartxref\n{len(data)}\n%%EOF\n"
    return bytes(data) + b"xref\n0 %d\n" % count + table + end.encode()
