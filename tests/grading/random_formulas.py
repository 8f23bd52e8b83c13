"""Seeded formulas over a seeded ledger, within what Excel and LibreOffice 7.4 agree on.

Columns: A amounts, B small figures and gaps, C codes and gaps, D dates, E keys in order, F names.
"""

import re

ROWS = 30
FORMS = {
    "n": """
        {n}+{n} ; {n}-{n}*{k} ; ({n})*({n}) ; ({n})/{k} ; {n}/B{r} ; -{a}% ; ABS({n})^0.5 ; -{k}^2
        ABS({n}) ; SUM({R}) ; SUM({R},{n}) ; SUM(A:A) ; SUM(A{r}:C{r}) ; MIN({R}) ; MAX({R},{n})
        AVERAGE({R}) ; COUNT({R}) ; COUNTA(B:C) ; COUNTBLANK(B1:B50) ; SUBTOTAL({k},A1:A30)
        _xlfn.AGGREGATE({k},6,A1:A30) ; MEDIAN({R}) ; STDEV({R}) ; LARGE({R},{k}) ; SMALL({R},{k})
        PERCENTILE({R},0.{k}) ; QUARTILE({R},3) ; RANK({a},A1:A30) ; ROUND({n},{k}-3) ; ROUNDUP({a},1)
        ROUNDDOWN({a},1) ; TRUNC({a}) ; INT({a}) ; MOD({a},{k}) ; SIGN({a}) ; CEILING(ABS({a}),{k})
        FLOOR(ABS({a}),{k}) ; MROUND(ABS({a}),{k}) ; QUOTIENT({a},{k}) ; SQRT(ABS({n})) ; IF({b},{n},{n})
        IFERROR({n},{n}) ; _xlfn.IFNA({n},{k}) ; _xlfn.IFS({b},{n},TRUE,{k}) ; N(C{r})
        CHOOSE(MOD({k},2)+1,{n},{n}) ; _xlfn.SWITCH({k},1,{n},2,{a},{k}) ; LEN({t}) ; FIND("e",F{r})
        SEARCH("E",{t}) ; SUMIF({C},{R}) ; SUMIF(C:C,{c},A:A) ; SUMIF(C1:C30,{c},A1) ; COUNTIF({C})
        AVERAGEIF({C},{R}) ; SUMIFS({R},{C},{C}) ; COUNTIFS({F},{F}) ; _xlfn.MAXIFS({R},{F})
        _xlfn.MINIFS({R},{F}) ; AVERAGEIFS({R},{F}) ; SUM(SUMIF(C1:C30,{{"ab","ef"}},{R}))
        SUMPRODUCT(SUMIF(C1:C30,F1:F4,{R})) ; COUNTIF(C:C,"<>ab") ; SUMPRODUCT(1/COUNTIF(F1:F30,F1:F30))
        SUMPRODUCT({N}) ; SUMPRODUCT({N},{N}) ; SUMPRODUCT(({B})*({N})) ; SUMPRODUCT(--({B}))
        SUMPRODUCT(--({B}),{R}) ; SUMPRODUCT(MAX(({B})*({N}))) ; VLOOKUP({a},A:D,4,FALSE)
        VLOOKUP({k}*17,E1:G30,3) ; VLOOKUP({c},C1:D30,2,0) ; HLOOKUP(A1,A1:D30,{r},FALSE)
        MATCH({a},A:A,0) ; MATCH({n},E1:E30) ; MATCH({c},C1:C30,0) ; LOOKUP({k}*13,E1:E30,A1:A30)
        INDEX({R},{r}) ; INDEX(A1:D30,{r},4) ; SUM(INDEX(A1:B30,0,2)) ; SUM(A1:INDEX(A1:A30,{r}))
        ROWS(A1:B{r}) ; SUM(OFFSET(A1,{k},0,{k},2)) ; INDIRECT("A"&{r}) ; ROW(A{r})+COLUMN(D1)
        SUM(Data!A1:Data!A{r}) ; YEAR({d}) ; MONTH({d}) ; DAY({d}) ; WEEKDAY({d}) ; WEEKDAY({d},2)
        _xlfn.ISOWEEKNUM({d}) ; {d}-{d} ; _xlfn.DAYS({d},{d}) ; DATEDIF(40000,{d},"m") ; DAYS360({d},{d})
        YEARFRAC(D{r},47000,3) ; NETWORKDAYS(43000,{d}) ; PMT(0.005,{r},{a}) ; IPMT(0.005,{r},60,{a})
        PPMT(0.005,{r},60,{a}) ; PV(0.01,{r},{a}) ; FV(0.01,{r},{a}) ; NPV(0.08,A1:A{r})
        CUMIPMT(0.005,60,9000,{k},{k}+9,0) ; SLN({a},0,{k}) ; DDB(9000,100,10,{k})
        VALUE(TEXT({a},"0.00"))
    """,
    "b": """
        {n}>{n} ; {n}<={n} ; {a}={a} ; {t}={t} ; C{r}<>"" ; B{r}="" ; B{r}=0 ; C{r}>{a} ; AND({b},{b})
        OR({b},{b}) ; NOT({b}) ; ISBLANK(B{r}) ; ISNUMBER({n}) ; ISTEXT(C{r}) ; ISERROR({n})
        EXACT({t},{t}) ; ISBLANK(INDEX(B1:B30,{r})) ; VLOOKUP({a},A1:C30,3,0)="" ; {a}+0.1-0.1={a}
    """,
    "t": """
        {t}&{t} ; {t}&ROUND({a},1) ; LEFT({t},{k}) ; RIGHT({t},{k}) ; MID({t},{k},{k}) ; UPPER({t})
        LOWER({t}) ; TRIM({t}) ; PROPER(F{r}) ; SUBSTITUTE({t},"e","-") ; REPLACE({t},1,{k},"x")
        REPT(C{r},{k}) ; IF({b},{t},{t}) ; CONCATENATE({t},"-",{k}) ; _xlfn.CONCAT(C1:C{r})
        _xlfn.TEXTJOIN(", ",TRUE,C1:C{r}) ; TEXT({a},"#,##0.00") ; TEXT({d},"yyyy-mm-dd")
        TEXT({d},"mmm d, yyyy") ; TEXT({a},"0.0%") ; FIXED({a},1) ; INDEX(F1:F30,{r})
    """,
    "d": """
        DATE(2025,{r},{r}) ; EOMONTH({d},{k}-3) ; EDATE({d},-{k}) ; WORKDAY({d},{k}) ; ({d}+{r})
        MAX({d},{d}) ; DATEVALUE("{k}/1{k}/2025")
    """,
    "N": """
        {R}*{k} ; ({N})-({N}) ; ABS({N}) ; ROUND({N},1) ; MONTH(D1:D30) ; LEN(F1:F30) ; ROW(A1:A30)
        ({B})*{R} ; WEEKDAY(D1:D30,2) ; MOD(E1:E30,{k})
    """,
    "B": """
        {N}>{k} ; C1:C30=C{r} ; C1:C30<>"" ; D1:D30<={d} ; LEFT(F1:F30,1)="a"
        ISNUMBER(SEARCH("e",F1:F30)) ; ISNUMBER(MATCH(F1:F30,F1:F3,0)) ; ISBLANK(B1:B30)
        TEXT(D1:D30,"yyyy")="2025" ; NOT({B})
    """,
    "C": """
        C1:C30,{c} ; C1:C30,"<>"&{c} ; C1:C30,"<>" ; B1:B30,">0" ; {F}
    """,
    "F": """
        A1:A30,">"&{k} ; A1:A30,{a} ; D1:D30,"<="&{d} ; D1:D30,">={k}/1/2024" ; F1:F30,F{r} ; F1:F30,"*e*"
    """,
    "array": """
        SUM(IF({B},{N})) ; MAX(IF({B},{N})) ; MIN(IF({B},A1:A30)) ; AVERAGE(IF({B},A1:A30))
        SUM(({B})*({N})) ; INDEX(A1:A30,MATCH(1,({B})*({B}),0)) ; SUM(IFERROR(A1:A30/B1:B30,0))
        SMALL(IF({B},ROW(A1:A30)),{k}) ; _xlfn.TEXTJOIN(",",TRUE,IF({B},F1:F30,""))
        SUM(LARGE({N},{{1,2,3}})) ; COUNT(IF({B},1)) ; OR({B})
    """,
}
PLAIN = {
    "n": "{a} ; B{r} ; {k}",
    "b": "{a}>0",
    "t": 'F{r} ; C{r}&"" ; " a  b "',
    "d": "D{r}",
    "N": "{R}",
    "B": "A1:A30>0",
    "a": "A{r}",
    "R": "A1:A30 ; $B$1:$B$30 ; E1:E30",
    "c": '"ab" ; "CD" ; "a*" ; "?f" ; "zz"',
    "k": "1 ; 2 ; 3 ; 4 ; 5 ; 7 ; 9",
    "r": " ; ".join(str(row) for row in range(1, ROWS + 1)),
}


def ledger(chance):
    return [
        [
            round(chance.uniform(-900, 900), 3),
            chance.choice([None, 0, 2.5, -7, 11]),
            chance.choice([None, "ab", "cd", "AB", "ef"]),
            chance.randint(45000, 46200),
            5 * row + chance.randint(0, 4),
            chance.choice(["acme", "Alder Freight", "birch", "cedar steel", "ab", "cd"]),
            row,
        ]
        for row in range(ROWS)
    ]


def formula(chance, kind, depth):
    forms = FORMS[kind] if kind not in PLAIN or (depth > 0 and kind in FORMS) else PLAIN[kind]
    form = chance.choice(re.split(r" ; |\n", forms.strip())).strip()
    filled = re.sub(r"\{(\w)\}", lambda slot: formula(chance, slot[1], depth - chance.randint(1, 2)), form)
    return filled.replace("{{", "{").replace("}}", "}")
