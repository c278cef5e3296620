from tests.formats.articles.papers import blocks, read

TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>Cold mice</title></titleStmt>
<sourceDesc><biblStruct><idno type="DOI">10.5555/cn.7</idno></biblStruct></sourceDesc></fileDesc>
<profileDesc><abstract><div><p><s>One.</s><s>Two.</s></p></div></abstract></profileDesc></teiHeader>
<text><body><div><head n="2.1">Fat</head><p>Brown fat<ref type="bibr">12</ref> (BF).</p></div>
<figure type="table"><head>Table 1</head><label>1</label><figDesc>Mice</figDesc>
<table><row><cell>Age</cell><cell>4</cell></row></table></figure><note place="foot">A note.</note>
</body><back><div type="references"><listBibl><biblStruct>Smith</biblStruct></listBibl></div></back>
</text></TEI>"""


def test_grobids_structure_is_kept(tmp_path):
    document = read(tmp_path, "a.xml", TEI)
    assert (document.id, document.blocks[2].level) == ("10.5555/cn.7", 2)
    assert blocks(document) == [
        ("title", "Cold mice"),
        ("paragraph", "One. Two."),
        ("heading", "Fat"),
        ("paragraph", "Brown fat (BF)."),
        ("caption", "Table 1 Mice"),
        ("table_row", "Age\t4"),
        ("note", "A note."),
    ]
