"""What chemists call their columns. Names are compared without case, accents or punctuation."""

import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=1 << 16)
def words(name: str) -> str:
    """`SampleID`, `sample_id` and `Sample ID (lab):` all give `sample id`."""
    text = unicodedata.normalize("NFKD", name[:200])
    text = "".join(c for c in text if not unicodedata.combining(c))
    text = re.sub(r"(?<=\S)\s*[(\[].*?[)\]]", " ", text)
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text)
    return " ".join(re.findall(r"[^\W_]+|#", text.casefold()))


class Names:
    """A family of column names, as a pattern over `words`."""

    def __init__(self, pattern: str) -> None:
        self._pattern = re.compile(pattern)

    def __contains__(self, name: str) -> bool:
        return self._pattern.fullmatch(words(name)) is not None

    def __or__(self, other: "Names") -> "Names":
        return Names(f"{self._pattern.pattern}|{other._pattern.pattern}")


_SAMPLE = (
    "samples?|specimens?|smpl?|muestras?|proben?|echantillons?|campione|amostras?|monster|probka"
    "|vzorek|образец|проба|样品|样本|試料"
)
_IDENTIFIER = "names?|ids?|identifier|no|nr|num|number|nummer|code|label|ref|#"
_CLASS = (
    "class(es)?|labels?|groups?|types?|category|species|variety|cultivar|origin|country|region"
    "|treatment|condition|diagnosis|phenotype|genotype|status|outcome|grade|quality"
    "|klasse|gruppe|classe|groupe|clase|grupo|variedad"
)
_AXIS = (
    "wave ?(length|lengh|number)s?|wl|wn|lambda|nm|cm 1|1 cm|raman shift|chemical shift|shift"
    "|2 ?theta|wellenlange|wellenzahl|longueur d onde|longitud de onda|energy|frequency"
)

SAMPLE_NAME = Names(f"({_SAMPLE}) ?names?")
SAMPLE = Names(
    f"({_SAMPLE})( ?({_IDENTIFIER}))?( ({_AXIS}))?|({_IDENTIFIER}|nombre|nom) (of |de )?({_SAMPLE})"
    rf"|({_SAMPLE}) id \w+"
)
SUBJECT = Names(f"(subject|patient|donor|animal|mouse|individual|participant)( ?({_IDENTIFIER}))?")
IDENTIFIER = Names(
    r"ids?|(injection )?names?|identifier|code|codigo|nombre|nom|title|file( ?name)?"
    r"|spectrum( (id|name))?|object|content|row ?names?|(lab|lims) (id|no|code)"
)
CLASS = Names(rf"(.* )?({_CLASS})( (code|id|name|no|number))?|target|response")
REPLICATE = Names(
    r"((tech|technical|bio|biological) )?(reps?|repl|repeats?|replicates?|replicas?|repetition"
    r"|replikat|wiederholung|run|scan|cycle|trial|duplicate|measurement|aliquot"
    rf"|injection(?! name))( ?({_IDENTIFIER}))?"
)
COUNTER = Names(
    r"#|s ?no|sl no|sr no|nr|num|number|index|idx|row( (id|no|number))?|obs(ervation)?|case"
    r"|unnamed 0|(.* )?order|serial( number)?|.* (id|no|nr|#)"
)
DESIGN = Names(
    r"(.* )?(date|batch|plate|lot|session|operator|instrument)( (id|no|number|code))?"
    r"|day|week|month|year|vintage|time( ?(point|stamp))?|well( (row|col|column))?"
    r"|position|fold|set|split|test|train(ing)?|subset|source file"
)
REFERENCE = Names(
    r"target|response|reference( value)?|conc|concentration|dose|dilution( factor)?|age|bmi|sex"
    r"|gender|site|latitude|longitude|(sample )(weight|mass|volume|amount)"
    r"|easting|northing|(coord(inate)?|utm) [xy]|[xy] (coord(inate)?|utm)"
)
ROW_NAME = SAMPLE | SUBJECT | IDENTIFIER
BOOKKEEPING = SAMPLE | SUBJECT | REPLICATE | COUNTER | DESIGN
DESCRIPTION = BOOKKEEPING | IDENTIFIER | CLASS | REFERENCE
"""The usual names of columns that are not measurements."""
AMOUNT = Names(
    r"(.* )?(conc|concn|concentrations?|konzentration|concentracion|doses?|dosage|dosis|amount"
    r"|content|dilution|spike[d]?|percent(age)?|pct|ppm|ppb|ph|[mμun]m(ol)?( l)?|[mμun]g (m?l|k?g))"
    r"( (?!(group|class|code|id|label|category)$).*)?"
)
CLOCK = Names(r"(.* )?(time|timestamp|elapsed|seconds|secs?|ms)( .*)?|t( s)?")
PLACE = Names(r"(.* )?(origin|country|region|province|state|location|site|city)( .*)?")
SAMPLE_TYPE = Names(r"(.* )?(sample ?type|role|kind|qc)|(sample|injection) (type|class|group)s?")
QUALITY_CONTROL = Names(
    r"(pool(ed)? ?|[lmhsp])?(qcs?|quality ?controls?)( ?(pool(ed)?|samples?|low|mid|high))?( ?\d+)?"
    r"|pool(ed)? (qc )?samples?"
)
BLANK = Names(r"((process|procedural|extraction|solvent|method|reagent) ?)?(blanks?|blk)( ?\d+)?")
AXIS = Names(rf"(x )?({_AXIS}|ppm|m z|mz|rt|retention time)( (in )?(nm|cm 1|cm|um|ppm|min|ev))?")
FEATURE = Names(
    r"(metabolite|feature|variable|gene|protein|peptide|lipid|peak|bin|bucket|probe ?set|otu"
    rf"|sensor|dye)s?( ?({_IDENTIFIER}))?|data ?matrix|m ?z rt|parameters?"
)
SUBSTANCE = Names(rf"(compound|analyte|element|component|molecule|cas)s?( ?({_IDENTIFIER}))?")
MASS_TO_CHARGE = Names("(row |average |precursor )?(m z|mz(med|min|max)?|mass to charge)")
MASS = MASS_TO_CHARGE | Names("(row |average |precursor |calc )?(m z|mass|mw|molecular weight)")
RETENTION = Names(r"(row |average )?(rt(med|min|max)?|ret(ention)? (time|index)|ri)( min| s| sec)?")
PEAK_DETAIL = MASS | RETENTION | AXIS | SUBSTANCE | FEATURE
SUMMARY = Names(
    r"(grand |sub ?)?totals?|sum|summe|gesamt|mean|average|avg|mittelwert|median|min(imum)?"
    r"|max(imum)?|sd|std( ?dev)?|stdev|standard deviation|rsd|cv|sem"
)
RESULT = Names(
    r"(measured |final )?(value|result|conc|concentration|amount|intensity|abundance|absorbance"
    r"|(peak )?area|response|signal|reading)"
)
SIGNAL = Names(
    r"abs(orbance)?|a|t|r|y|transmittance|reflectance|intensity|counts|signal|value"
    r"|(current|im?)( [munμ]?a)?"
)

_UNIT = re.compile(
    r"[(\[].*[)\]]|units?|-|%.{0,5}|pp[mbt]|a\.? ?u\.?|abs|od|rfu|cps|counts?|ratio|ph|ntu|°.{0,4}"
    r"|[a-zµμ]{1,5} ?[/·] ?\d* ?[a-zµμ]{1,4}[-\d²³]*( \w+)?|[a-zµμ]{1,4}( [a-z]{1,3})?[-⁻][1¹]"
    r"|[kmµμunp]?(g|l|m|mol|s|v|hz|pa)|cm|min|h|k|(?-i:[mµμunp]A)|#|(wt|vol) ?%|years?|days?",
    re.IGNORECASE,
)


def is_unit(text: str) -> bool:
    return _UNIT.fullmatch(text) is not None


def _bracketed(name: str) -> str:
    found = re.search(r"[(\[]([^()\[\]]{1,20})[)\]]$", name)
    return found[1] if found else ""


def has_unit(name: str) -> bool:
    """As in `Glucose (mM)`."""
    return is_unit(_bracketed(name))


def names_an_amount(name: str) -> bool:
    """As `Dose` and `Ethanol (%)` do, and `Elapsed (min)` does not."""
    return name in AMOUNT or bool(re.search(r"%|^pc$|pp[mbt]|[mµμun]M|mol|g ?/", _bracketed(name)))
