"""What may stand in a short form for something spelled otherwise. To add one, add a row."""

from typing import NamedTuple

from abbrev_core.extraction.tables import operations as op


class Substitution(NamedTuple):
    short: str
    long: str
    operation: int


_GREEK = """α=alpha β=beta γ=gamma δ=delta ε=epsilon ζ=zeta η=eta θ=theta ι=iota κ=kappa λ=lambda
    μ=mu ν=nu ξ=xi ο=omicron π=pi ρ=rho σ=sigma τ=tau υ=upsilon φ=phi χ=chi ψ=psi ω=omega"""
_ROMAN = "1=I 2=II 3=III 4=IV 5=V 6=VI 7=VII 8=VIII 9=IX 10=X 11=XI 12=XII 13=XIII 14=XIV 15=XV"

# Each row is the short form's side, "=", and the long form's. Case does not count.
_ROWS = {
    op.AMPERSAND: "&=and",
    op.NUMBER_NAME: "1=one 2=two 3=three 4=four 5=five 6=six 7=seven 8=eight 9=nine",
    op.ELEMENT: """H=hydrogen He=helium Li=lithium Be=beryllium B=boron C=carbon N=nitrogen
        O=oxygen F=fluorine Ne=neon Na=sodium Mg=magnesium Al=aluminium Al=aluminum Si=silicon
        P=phosphorus S=sulfur S=sulphur Cl=chlorine Cl=chloride Ar=argon K=potassium Ca=calcium
        Sc=scandium Ti=titanium V=vanadium Cr=chromium Mn=manganese Fe=iron Fe=ferric Fe=ferrous
        Co=cobalt Ni=nickel Cu=copper Zn=zinc Ga=gallium Ge=germanium As=arsenic Se=selenium
        Br=bromine Kr=krypton Rb=rubidium Sr=strontium Y=yttrium Zr=zirconium Nb=niobium
        Mo=molybdenum Tc=technetium Ru=ruthenium Rh=rhodium Pd=palladium Ag=silver Cd=cadmium
        In=indium Sn=tin Sb=antimony Te=tellurium I=iodine Xe=xenon Cs=caesium Cs=cesium Ba=barium
        La=lanthanum Ce=cerium Pr=praseodymium Nd=neodymium Pm=promethium Sm=samarium Eu=europium
        Gd=gadolinium Tb=terbium Dy=dysprosium Ho=holmium Er=erbium Tm=thulium Yb=ytterbium
        Lu=lutetium Hf=hafnium Ta=tantalum W=tungsten Re=rhenium Os=osmium Ir=iridium Pt=platinum
        Au=gold Hg=mercury Tl=thallium Pb=lead Bi=bismuth Po=polonium At=astatine Rn=radon
        Fr=francium Ra=radium Ac=actinium Th=thorium Pa=protactinium U=uranium Np=neptunium
        Pu=plutonium Am=americium Cm=curium Bk=berkelium Cf=californium""",
    op.ION: """NO3=nitrate NO2=nitrite SO4=sulfate SO4=sulphate SO3=sulfite SO3=sulphite
        PO4=phosphate CO3=carbonate HCO3=bicarbonate NH4=ammonium NH3=ammonia CN=cyanide N3=azide
        OH=hydroxide O=oxide O=monoxide O3=trioxide O2=peroxide O2=superoxide O3=ozone
        OCl=hypochlorite ClO=hypochlorite ClO4=perchlorate MnO4=permanganate CrO4=chromate
        Cr2O7=dichromate SCN=thiocyanate BH4=borohydride AsO2=arsenite CH4=methane CH3=methyl
        SiO2=silica Al2O3=alumina S=sulfide S=sulphide Se=selenide Te=telluride F=fluoride
        Br=bromide I=iodide N=nitride C=carbide""",
    op.GREEK: _GREEK,
    op.ROMAN: _ROMAN,
    op.ORDINAL: """1=first 2=second 3=third 4=fourth 5=fifth 6=sixth 7=seventh 8=eighth 9=ninth
        10=tenth 0=zero 10=ten 11=eleven 12=twelve 1=single 2=double 3=triple 1=primary
        2=secondary 3=tertiary 1=mono 2=bis 3=tri 4=tetra 5=penta 6=hexa""",
    op.AMINO_ACID: """R=arginine N=asparagine D=aspartate D=aspartic E=glutamate E=glutamic
        Q=glutamine K=lysine F=phenylalanine W=tryptophan Y=tyrosine Ala=alanine Arg=arginine
        Asn=asparagine Asp=aspartate Asp=aspartic Cys=cysteine Gln=glutamine Glu=glutamate
        Glu=glutamic Gly=glycine His=histidine Ile=isoleucine Leu=leucine Lys=lysine
        Met=methionine Phe=phenylalanine Pro=proline Ser=serine Thr=threonine Trp=tryptophan
        Tyr=tyrosine Val=valine R=Arg N=Asn D=Asp E=Glu Q=Gln K=Lys F=Phe W=Trp Y=Tyr""",
    op.CUSTOMARY: """x=cross x=trans x=ectomy x=ectomized x=ectomised OH=hydroxy SH=sulfhydryl
        SH=thiol +=positive -=negative +=plus -=minus /=and /=or /=per /=to 2=to 4=for %=percent
        O2=oxygen O2=dioxide H2O=water NaCl=salt 1/2=half q=every""",
    op.BEGINNING: "x=ex x=cross x=trans x=cryst",
}


def _parse(rows: str) -> list[tuple[str, str]]:
    return [(row[: row.index("=")], row[row.index("=") + 1 :]) for row in rows.split()]


SUBSTITUTIONS = (
    *(Substitution(*row, operation) for operation, rows in _ROWS.items() for row in _parse(rows)),
    *(Substitution(name, letter, op.GREEK) for letter, name in _parse(_GREEK)),
    *(Substitution(name[0], letter, op.GREEK) for letter, name in _parse(_GREEK)),
    *(Substitution(roman, arabic, op.ROMAN) for arabic, roman in _parse(_ROMAN)),
)
