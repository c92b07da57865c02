"""Each kind of definition, and of thing that is none, in several wordings."""

import json
import unicodedata
from pathlib import Path

import pytest

from acrofast.extraction import extract

CASES = [json.loads(line) for line in (Path(__file__).parent / "cases.jsonl").read_text("utf-8").splitlines()]


def pairs(text):
    found = extract(text)
    for one in found:
        for form, span in ((one.acronym, one.acronym_span), (one.expansion, one.expansion_span)):
            assert "".join(text[slice(*span)].replace("-", "").split()) == "".join(form.replace("-", "").split())
        assert 0.5 <= one.score <= 1
    return [f"{one.acronym}={one.expansion}" for one in found]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_case(case):
    assert pairs(case["text"]) == [f"{pair['acronym']}={pair['expansion']}" for pair in case["definitions"]]


BRACKETS = [
    ("We fitted hidden Markov models (HMMs) to it.", "HMMs=hidden Markov models"),
    ("Bring a PFD (personal flotation device) along.", "PFD=personal flotation device"),
    ("They use TLS (Transport Layer Security, version 3).", "TLS=Transport Layer Security"),
    ("The mean minimum monthly temperature (MMMT) fell.", "MMMT=mean minimum monthly temperature"),
    ("It is the same standard serial bus (SSB) as before.", "SSB=standard serial bus"),
    ("Ask the Department of Energy (DOE) first.", "DOE=Department of Energy"),
    ("Ask the Department of Defense (DoD) first.", "DoD=Department of Defense"),
    ("Ask the Food and Drug Administration (FDA).", "FDA=Food and Drug Administration"),
    ("An Office of the Inspector General (OIG) audit.", "OIG=Office of the Inspector General"),
    (
        "It uses authentication, authorization, and accounting (AAA).",
        "AAA=authentication, authorization, and accounting",
    ),
    ("It supports On The Go (OTG) cables.", "OTG=On The Go"),
    ("Send Are You There (AYT) first.", "AYT=Are You There"),
    ("Flood broadcast, unknown unicast, and multicast (BUM).", "BUM=broadcast, unknown unicast, and multicast"),
    ('The "Bump-In-the-Stack" Technique (BIS) is old.', "BIS=Bump-In-the-Stack"),
    ("Genes were silenced by RNA interference (RNAi).", "RNAi=RNA interference"),
    ("It has a point of presence (POP) there.", "POP=point of presence"),
    ("It works as software as a service (SaaS).", "SaaS=software as a service"),
    ("They ban bring your own device (BYOD) here.", "BYOD=bring your own device"),
    ("Ask the information technology (IT) desk.", "IT=information technology"),
    ("The odds ratio (OR) was high.", "OR=odds ratio"),
    ("Each Autonomous System (AS) has one.", "AS=Autonomous System"),
    ("It sat on a plastic lid. Polyethylene (PE) melts.", "PE=Polyethylene"),
    ("The World Health Organization (WHO, 2019) agrees.", "WHO=World Health Organization"),
    ("We measured lactate dehydrogenase (EC 1.1.1.27; LDH).", "LDH=lactate dehydrogenase"),
    ("Risk rose (hazard ratio [HR], 1.4; p = 0.01).", "HR=hazard ratio"),
    ("One rose (BMI, body mass index) in May.", "BMI=body mass index"),
    ("One rose (mean arterial pressure; MAP) in May.", "MAP=mean arterial pressure"),
    ("One rose (gross domestic product or GDP) in May.", "GDP=gross domestic product"),
    ("a central processing unit（CPU）is", "CPU=central processing unit"),
    ("the GPU（graphics processing unit）is", "GPU=graphics processing unit"),
    ("It is made of poly(vinyl chloride) (PVC) only.", "PVC=poly(vinyl chloride)"),
    ("We added poly(ethylene glycol) (PEG).", "PEG=poly(ethylene glycol)"),
    ("Smoke holds benzo[a]pyrene (BaP).", "BaP=benzo[a]pyrene"),
    ("It uses Transport Layer Security [RFC5246] (TLS).", "TLS=Transport Layer Security"),
    ("It uses the Border Gateway Protocol suite (BGP).", "BGP=Border Gateway Protocol"),
    ("All in Coordinated Universal Time (UTC).", "UTC=Coordinated Universal Time"),
    ("Levels of interferon-γ (IFN-γ) rose.", "IFN-γ=interferon-γ"),
    ("Levels of tumour necrosis factor alpha (TNF-α) rose.", "TNF-α=tumour necrosis factor alpha"),
    ("Levels of γ-aminobutyric acid (GABA) rose.", "GABA=γ-aminobutyric acid"),
    ("Levels of nuclear factor κB (NF-κB) rose.", "NF-κB=nuclear factor κB"),
    ("Levels of 5-hydroxytryptamine (5-HT) rose.", "5-HT=5-hydroxytryptamine"),
    ("We print three-dimensional (3D) parts.", "3D=three-dimensional"),
    ("It is a peer-to-peer (P2P) network.", "P2P=peer-to-peer"),
    ("By the World Wide Web Consortium (W3C).", "W3C=World Wide Web Consortium"),
    ("Use the Extensible Markup Language (XML).", "XML=Extensible Markup Language"),
    ("Stop cross-site scripting (XSS) now.", "XSS=cross-site scripting"),
    ("Fees for mergers and acquisitions (M&A) rose.", "M&A=mergers and acquisitions"),
    ("It blocks on input/output (I/O).", "I/O=input/output"),
    ("In the United States (U.S.) only.", "U.S.=United States"),
    ("It spins at 900 revolutions per minute (rpm).", "rpm=revolutions per minute"),
    ("We made complementary DNA (cDNA).", "cDNA=complementary DNA"),
    ("An electrocardiogram (ECG) was taken.", "ECG=electrocardiogram"),
    ("Die Straßenverkehrsordnung und die Europäische Union (EU).", "EU=Europäische Union"),
    ("Это Московский государственный университет (МГУ).", "МГУ=Московский государственный университет"),
]
EDGES = [
    ("See the Certificate Request Message Format RFC [CRMF].", "CRMF=Certificate Request Message Format"),
    ("Send the Path Setup Type TLV (PST) first.", "PST=Path Setup Type"),
    ("We gave the Beck Depression Inventory II (BDI).", "BDI=Beck Depression Inventory II"),
    (
        "RtSolPr : Router Solicitation for Proxy\nPrRtAdv : Proxy Router Advertisement",
        "RtSolPr=Router Solicitation for Proxy|PrRtAdv=Proxy Router Advertisement",
    ),
    ("It needs the 90-kDa heat shock protein (Hsp90).", "Hsp90=90-kDa heat shock protein"),
    ("It has a 64-bit Extended Unique Identifier (EUI-64).", "EUI-64=64-bit Extended Unique Identifier"),
    ("It needs type 1 protein phosphatase (PP1).", "PP1=type 1 protein phosphatase"),
    ("It needs type II TGFbeta receptor (Tgfbr2).", "Tgfbr2=type II TGFbeta receptor"),
    ("It is a 2.3-kilobase (kb) piece, and one kb is lost.", "kb=kilobase"),
    ("An extension to the PCE Communication Protocol (PCEP).", "PCEP=PCE Communication Protocol"),
    ("Very high speed Digital Subscriber Line (VDSL)", "VDSL=Very high speed Digital Subscriber Line"),
    ("RSVP:  The ReSerVation Protocol.", "RSVP=ReSerVation Protocol"),
    ("We added 2-aminopurine (AP).", "AP=2-aminopurine"),
    ("We added 2, 4-dinitrophenol (DNP).", "DNP=2, 4-dinitrophenol"),
    ("At low ambient temperature (Ta) they rest, as Ta falls.", "Ta=ambient temperature"),
]
GENES = [
    ("We studied SIR2 (for silent information regulator).", "SIR2=silent information regulator"),
    ("The PDR5 gene (pleiotropic drug resistance) is needed.", "PDR5=pleiotropic drug resistance"),
    ("It needs poly (ADP-ribose) polymerase (PARP).", "PARP=poly (ADP-ribose) polymerase"),
    ("It frees inositol 1,4,5-trisphosphate [Ins(1,4,5)P3].", "Ins(1,4,5)P3=inositol 1,4,5-trisphosphate"),
    ("We added adenosine (Ado), and Ado was taken up.", "Ado=adenosine"),
    ("It holds apolipoprotein (apo) B and apo E.", "apo=apolipoprotein"),
    ("They had acute lymphoblastic leukemia (ALL).", "ALL=acute lymphoblastic leukemia"),
    ("It followed in vitro fertilization (IVF).", "IVF=in vitro fertilization"),
    ("We saw it by in situ hybridization (ISH).", "ISH=in situ hybridization"),
    ("We saw an increase in body weight (IBW).", "IBW=increase in body weight"),
    ("Encrypt the call (secure RTP or SRTP).", "SRTP=secure RTP"),
]
MARKUP = [
    ("Use a [content delivery network](https://example.org/a_b) (CDN).", "CDN=content delivery network"),
    ("Use a [content delivery network (CDN)](https://example.org).", "CDN=content delivery network"),
    ("Use a [CDN](https://example.org) (content delivery network).", "CDN=content delivery network"),
    ("Use a CDN ([content delivery network](https://example.org)).", "CDN=content delivery network"),
    ("Use a content delivery network ([CDN][1]).", "CDN=content delivery network"),
    ("Use a **content delivery network** (**CDN**).", "CDN=content delivery network"),
    ("Use a _content delivery network_ (`CDN`).", "CDN=content delivery network"),
    ("Use a <b>content delivery network</b> (<i>CDN</i>).", "CDN=content delivery network"),
    ("Use a content\u00a0delivery network\u00a0( CDN ).", "CDN=content delivery network"),
]
LINES = [
    ("   the Session Initiation\r\n   Protocol\r\n   (SIP) is", "SIP=Session Initiation Protocol"),
    ("   uses Multi-\r\n   Protocol Label Switching (MPLS)", "MPLS=Multi-Protocol Label Switching"),
    ("uses role-\nbased access control (RBAC)", "RBAC=role-based access control"),
    ("uses a time-\nbased one-time password (TOTP)", "TOTP=time-based one-time password"),
    ("uses magnetic reso-\n  nance imaging (MRI)", "MRI=magnetic resonance imaging"),
    ("a hop-\nby-hop identifier (HID)", "HID=hop-by-hop identifier"),
    ("uses hyper-\ntext markup language (HTML)", "HTML=hypertext markup language"),
    ("uses MRI (magnetic reso-\nnance imaging)", "MRI=magnetic resonance imaging"),
    (
        "a Label Switched Path\r\n\r\n\r\nSmith   [Page 4]\r\n\f\r\nRFC 1   Paths   May 2001\r\n\r\n   (LSP)",
        "LSP=Label Switched Path",
    ),
]
CUES = [
    ('Between Acme Freight Limited ("AFL") and us.', "AFL=Acme Freight Limited"),
    ("The Master Services Agreement (the “MSA”) applies.", "MSA=Master Services Agreement"),
    ("The Port Safety Board (hereinafter 'PSB') meets.", "PSB=Port Safety Board"),
    ("The Port Safety Board (hereinafter: PSB) meets.", "PSB=Port Safety Board"),
    ('The Port Safety Board (hereafter called the "PSB" or the "Board") meets.', "PSB=Port Safety Board"),
    ('The Port Safety Board (the "Board" or "PSB") meets.', "PSB=Port Safety Board"),
    ("The Port Safety Board, hereinafter referred to as PSB, meets.", "PSB=Port Safety Board"),
    ("The Port Safety Board (PSB for short) meets.", "PSB=Port Safety Board"),
    ("The Port Safety Board, or PSB for short, meets.", "PSB=Port Safety Board"),
    ("The Port Safety Board, also known as the PSB, meets.", "PSB=Port Safety Board"),
    ("The Real Time Streaming Protocol, or RTSP, is old.", "RTSP=Real Time Streaming Protocol"),
    ("The mean squared error, abbreviated MSE, is small.", "MSE=mean squared error"),
    ("The mean squared error is often abbreviated as MSE.", "MSE=mean squared error"),
    ("RAM stands for random access memory and is fast.", "RAM=random access memory"),
    ('Here "NIC" stands\n  for "Network Information Center".', "NIC=Network Information Center"),
    ("GIF, short for Graphics Interchange Format, is old.", "GIF=Graphics Interchange Format"),
    ("GIF (short for Graphics Interchange Format) is old.", "GIF=Graphics Interchange Format"),
    ("SQL is an abbreviation of Structured Query Language.", "SQL=Structured Query Language"),
    ("NATO, which stands for the North Atlantic Treaty Organization, met.", "NATO=North Atlantic Treaty Organization"),
]
GLOSSARIES = [
    (
        "BMI, body mass index; CI, confidence interval; Hb, haemoglobin.",
        "BMI=body mass index|CI=confidence interval|Hb=haemoglobin",
    ),
    (
        "RE: routing engine\nPS: packet switched\nCC: congestion control\n",
        "RE=routing engine|PS=packet switched|CC=congestion control",
    ),
    ('תמ"ת – תעשייה, מסחר ותעסוקה', 'תמ"ת=תעשייה, מסחר ותעסוקה'),
    ("BP: blood pressure\nCC: chief complaint\n", "BP=blood pressure|CC=chief complaint"),
    ("Note. SD = standard deviation; SE = standard error.", "SD=standard deviation|SE=standard error"),
    ("Key: HR: heart rate, BP: blood pressure", "HR=heart rate|BP=blood pressure"),
    ("   LSP    Label Switched Path\r\n   PW     Pseudowire\r\n", "LSP=Label Switched Path|PW=Pseudowire"),
    (
        "API\tapplication programming interface\nOS\toperating system\n",
        "API=application programming interface|OS=operating system",
    ),
    (
        "- **DNS** – Domain Name System\n- **TTL**: time to live\n- **VM:** virtual machine",
        "DNS=Domain Name System|TTL=time to live|VM=virtual machine",
    ),
    (
        "| Term | Meaning |\n|---|---|\n| MTU | maximum transmission unit |\n| RTT   | round-trip time |",
        "MTU=maximum transmission unit|RTT=round-trip time",
    ),
    (
        "| Maximum transmission unit | MTU |\n| Round-trip time           | RTT |",
        "MTU=Maximum transmission unit|RTT=Round-trip time",
    ),
    ("   SRLG:  Shared Risk Link Group - A set of links.", "SRLG=Shared Risk Link Group"),
    ("   FQDN\r\n      Fully Qualified Domain Name.\r\n", "FQDN=Fully Qualified Domain Name"),
    (
        "CPU—central processing unit\nALU ....... arithmetic logic unit",
        "CPU=central processing unit|ALU=arithmetic logic unit",
    ),
    ("*[HTML]: Hyper Text Markup Language", "HTML=Hyper Text Markup Language"),
]
HEBREW = [
    ('הוא שירת בצבא ההגנה לישראל (צה"ל) שנתיים.', 'צה"ל=צבא ההגנה לישראל'),
    ('הוא שירת בצה"ל (צבא ההגנה לישראל) שנתיים.', 'צה"ל=צבא ההגנה לישראל'),
    ('לפי נתוני הלשכה המרכזית לסטטיסטיקה (למ"ס), יש גידול.', 'למ"ס=הלשכה המרכזית לסטטיסטיקה'),
    ('החליטה המועצה להשכלה גבוהה (להלן - המל"ג)', 'מל"ג=המועצה להשכלה גבוהה'),
    ('כך הודיעה הלשכה המרכזית לסטטיסטיקה (הלמ"ס).', 'למ"ס=הלשכה המרכזית לסטטיסטיקה'),
    ('התיק עבר אל הוצאה לפועל (הוצל"פ).', 'הוצל"פ=הוצאה לפועל'),
    ('הסכום כולל מס ערך מוסף (להלן – המע"מ).', 'מע"מ=מס ערך מוסף'),
    ("הוא פנה אל בית המשפט (להלן: ”בימ״ש“) אמש.", "בימ״ש=בית המשפט"),
    ("זהו בית ספר (בי''ס) חדש.", "בי''ס=בית ספר"),
    ("זהו בית חולים (בי”ח) חדש.", "בי”ח=בית חולים"),
    ('היא מונתה למנהלת כללית (מנכ"לית) השנה.', 'מנכ"לית=מנהלת כללית'),
    ('נכחו חברי כנסת (ח"כים) רבים.', 'ח"כים=חברי כנסת'),
    ('הוא יושב־ראש (יו"ר) הוועדה.', 'יו"ר=יושב־ראש'),
    ('הוגש דין וחשבון (דו"ח) שנתי.', 'דו"ח=דין וחשבון'),
    ("כולל מַס עֵרֶךְ מוּסָף (מַעַ״מ) בלבד.", "מַעַ״מ=מַס עֵרֶךְ מוּסָף"),
    ('כולל מס ערך מוסף \u200f(\u200fמע"מ\u200f) בלבד.', 'מע"מ=מס ערך מוסף'),
    ('תמ"ג – תוצר מקומי גולמי;', 'תמ"ג=תוצר מקומי גולמי'),
    ('מד"א הם ראשי תיבות של מגן דוד אדום.', 'מד"א=מגן דוד אדום'),
    ('ארגון מגן דוד אדום, ובקיצור מד"א, פועל כאן.', 'מד"א=מגן דוד אדום'),
    ("הם משתמשים ב-GPS (Global Positioning System) בשטח.", "GPS=Global Positioning System"),
    ("ענן נקודות (Point Cloud Data - PCD) נאסף.", "PCD=Point Cloud Data"),
]
KOREAN = [
    ("오늘 공정거래위원회(공정위)는 발표했다.", "공정위=공정거래위원회"),
    ("민주사회를 위한 변호사 모임(민변)", "민변=민주사회를 위한 변호사 모임"),
    ("요즘 혼밥(혼자 밥먹기) 문화가 퍼지며 혼밥 식당이 늘었다.", "혼밥=혼자 밥먹기"),
    ("그는 고려대학교(고대)를 나왔다.", "고대=고려대학교"),
    ("오늘 한국은행(한은)이 밝혔다.", "한은=한국은행"),
    ("전국경제인연합회(전경련)는 반대했다.", "전경련=전국경제인연합회"),
    ("오늘 서울대학교(서울대)에서 열렸다.", "서울대=서울대학교"),
    ("오늘 금통위(금융통화위원회)가 열렸다.", "금통위=금융통화위원회"),
    ("국민권익위원회(위원장 홍길동, 이하 권익위)는 밝혔다.", "권익위=국민권익위원회"),
    ("「개인정보 보호법」(이하 ‘개보법’)에 따른다.", "개보법=개인정보 보호법"),
    ("산업안전보건법(이하 산안법이라 한다)을 따른다.", "산안법=산업안전보건법"),
    (
        "「독점규제 및 공정거래에 관한 법률」(이하 “공정거래법”이라 한다) 제2조",
        "공정거래법=독점규제 및 공정거래에 관한 법률",
    ),
    ("청년내일채움공제(약칭: 청년공제)를 시작한다.", "청년공제=청년내일채움공제"),
    ("소방방재청(消防防災廳, 약칭 소방청)은 기관이다.", "소방청=소방방재청"),
    ("방송통신위원회, 줄여서 방통위는 기관이다.", "방통위=방송통신위원회"),
    ("대학수학능력시험을 줄여서 수능이라고 한다.", "수능=대학수학능력시험"),
    ("「개인정보 보호법」 시행령(이하 개보법시행령)에 따른다.", "개보법시행령=「개인정보 보호법」 시행령"),
    ("보건복지부(이하 복지부)는 밝혔다.", "복지부=보건복지부"),
    ("정책조정회의(이하 조정회의)를 열었다.", "조정회의=정책조정회의"),
    ("노조는 노동조합의 준말이다.", "노조=노동조합"),
    ("특허협력조약(PCT, Patent Cooperation Treaty)에 따른다.", "PCT=Patent Cooperation Treaty"),
    ("이것은Advanced Placement(AP)와 같다.", "AP=Advanced Placement"),
]


@pytest.mark.parametrize(
    ("text", "wanted"), BRACKETS + EDGES + GENES + MARKUP + LINES + CUES + GLOSSARIES + HEBREW + KOREAN
)
def test_definition(text, wanted):
    assert pairs(text) == wanted.split("|")


@pytest.mark.parametrize(
    ("written", "acronym", "wanted"),
    [
        ("Fast (discrete) Fourier Transform", "FFT", "Fast Fourier Transform"),
        ("Network Address (and\n  port) Translation", "NAT", "Network Address Translation"),
        ("Datagram Transport [RFC6347] Layer Security", "DTLS", "Datagram Transport Layer Security"),
        ("copper (II) sulfate pentahydrate", "CSP", "copper (II) sulfate pentahydrate"),
        ("poly(methyl methacrylate)", "PMMA", "poly(methyl methacrylate)"),
        ("poly (methyl methacrylate)", "PMMA", "poly (methyl methacrylate)"),
    ],
)
def test_aside_is_in_the_span_but_not_in_the_expansion(written, acronym, wanted):
    text = f"Use the {written} ({acronym})."
    [found] = extract(text)
    assert (found.acronym, found.expansion, text[slice(*found.expansion_span)]) == (acronym, wanted, written)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("text", "wanted"), LINES + GLOSSARIES)
def test_line_endings(text, wanted, ending):
    assert pairs(text.replace("\r\n", "\n").replace("\n", ending)) == wanted.split("|")


@pytest.mark.parametrize(("text", "wanted"), KOREAN)
def test_decomposed_hangul(text, wanted):
    assert pairs(unicodedata.normalize("NFD", text)) == [unicodedata.normalize("NFD", wanted)]


@pytest.mark.parametrize(
    "text",
    [
        "It was seen in several mountain islands through history (Smith, 2003).",
        "It holds for large isolated ecosystems (Lie et al. 1999; Li 2001).",
        "The totals are below (Table 1), as for fast internal growth (Fig 3A) and equal quantities (Eq. 4).",
        "Scores differed (t(12) = 2.1, p = .03) across normal people (N = 40).",
        "Age was similar in dogs (SD = 3.1) and cats (CI 1-2).",
        "Pick an apple (a), a banana (b) or ice (i).",
        "We compare Austria (A), Belgium (B) and Chile (C).",
        "It has two stages: (I) intake and (II) inner inspection (III).",
        "She came to see the show (twice) and carried all the supplies (cats).",
        "We met at the old pier (today) by the river edge (red).",
        "They flew to a pretty remote island spot (Paris).",
        "It is optional (not recommended) or required (see below).",
        "The client MUST (see below) retry, and MAY (if it must ask yet again) stop.",
        "Call f(x), fit(X), sum(SM) or get_user_id(UID) and open_file(of).",
        "y = max(a, b) + sin(SN) * array[AR]",
        ">>> Sx = SFT.stft(x)\n>>> aSx = abs(SFT.stft(x[:n]))\n>>> lag = lags[np.argmax(correlation)]",
        "It is s**(N) + a[1] s**(N-1) + ... for shapes N1, N3 (N2).",
        "Copyright (C) The Internet Society (2005).",
        "Water (H2O) and salt (NaCl).",
        "It is defined in the base specification [RFC2119] and in terms listed separately [KEYWORDS].",
        '   [TLS]  Taylor, L. and S. Smith, May 2001.\n   [ESP]  "Early Study Paper", 1999.',
        "    SYNTAX      SnmpAdminString\r\n    STATUS      current\r\n    ACCESS      accessible-for-notify\r\n",
        "Name ::= OCTET STRING (SIZE (0..255))\nFlags ::= SEQUENCE (SIZE (1..MAX)) OF Flag",
        "   ifInOctets, ifInUcastOctets,\r\n   ifOutOctets, ifOutUcastOctets",
        "   DEC  D4E1C7A9B3F0 D6AE29ECE719\r\n",
        "+-----+------+\n| TCP | Data |\n+-----+------+\n| MTU | Reserved |",
        "NOTE: Nothing on the list expires.\nTODO: tidy our docs.\nWARNING: water is hot.",
        "Many routing protocols (e.g., RIP) do so.",
        "He moved to Portland, OR, and then to Madison, WI.",
        "Ask for the item(s) or the file(s).",
        "It uses the TLS protocol (TLS) and RSA keys [RSA].",
        "x : array_like\nN : number of items\naxis : int, optional\nout : output array",
        "Sums are slow (consider CSR or CSC), so use TCP (try TLS or TTL).",
        "CC: Carol Chen\nRE: refund enquiry\n",
        "WARN: worker already running now\nFIXME: fix the index mismatch error\n",
        "if (failed) { print_error(PE); }",
        "Protocols:\nIP: IPv6\nSHEET: Sheet3\n",
        "The end is truncated (True) or rounded (False). The default is True.",
        "Each is used once as a test set (singleton), and the rest form the training set.",
        "It can be '1-D' (default) or 'N-D'. With '1-D' it is flat.",
        "The server adds (add) a row, and a client may add one too.",
        "It waits. most until some timeout (MUST)",
        "This is a profile of the File Transfer Protocol (OFTP).",
        "It uses the https protocol (HTTP secured by SSL).",
        "   1FDC\r\n   1FF0-1FF1\r\n   1FF5\r\n   1FFF\r\n   2053-2056\r\n   2058-205E\r\n",
        "   wwwRequestOutIndex OBJECT-TYPE\r\n       SYNTAX      WwwRequestType\r\n       MAX-ACCESS  not-accessible",
        "   optIfOTSnDAPIExpected   OptIfExDAPI,\n   optIfOTSnSAPIExpected   OptIfExSAPI,\n",
        "class MatFile4Reader(MatFileReader):",
        ">>> loo = LeaveOneOut()\n>>> loo.split(x)\n>>> kw = kwargs.copy()\n>>> kw",
        "המנהל הכללי של המשרד (להלן – המנהל) יחליט.",
        'חוק הרשויות המקומיות (להלן – תשי"ט) בטל.',
        'כמו שיבואר להלן י"ב בפרק.',
        'הוא כתב בעיתון הארץ (ל"מעריב") אתמול.',
        'עוד מיליארד ש"ח – שוב, לחזקים.',
        "It has a two-wire interface (I2C).",
        "차량이 축사로(이하 축사) 들어간다.",
        "「장애인복지법 시행령」 개정안(이하 시행령)을 냈다.",
        "한국주택금융공사(이하 공사)를 방문했다.",
        "이 회의는 무역투자실장(주재)과 국민은행장(허인)이 열었다.",
        "경기자동차과학고등학교(경기)가 차지했다.",
        "그는 고양이(동물)를 좋아한다. 11세 이하 어린이는 무료다.",
    ],
)
def test_no_definition(text):
    assert pairs(text) == []
