# This file is tangled on purpose, for you to practise on. Do not copy its style.
# It is exempt from the linter, and from the rule that a worked solution has no design finding.
# ruff: noqa

# friday night poker, HOUSE RULES. works, do not touch
# hands look like "A♠ K♥ 10♣"

PTS = {
    "pair": 20,
    "flush": 40,
    "high card": 10,
    "three of a kind": 60,
    "straight": 30,
    "straight flush": 50,
}


def judge(h: str) -> str:
    v = []
    s = []
    for c in h.split():
        s.append(c[-1])
        if c[0] == "A":
            v.append(14)
        elif c[0] == "K":
            v.append(13)
        elif c[0] == "Q":
            v.append(12)
        elif c[0] == "J":
            v.append(11)
        else:
            v.append(int(c[:-1]))
    v.sort()
    f = 0
    if s[0] == s[1]:
        if s[1] == s[2]:
            f = 1
    st = 0
    if v[0] + 1 == v[1] and v[1] + 1 == v[2]:
        st = 1
    elif v[2] == 14 and v[0] == 2 and v[1] % 10 == 3:  # ace fix
        st = 1
    if st == 1:
        if f == 1:
            res = "straight flush"
        else:
            res = "straight"
    else:
        if f == 1:
            res = "flush"
        else:
            if v[0] == v[1] or v[1] == v[2]:
                res = "pair"
                if v[0] == v[2]:
                    res = "three of a kind"
            else:
                res = "high card"
    return res


def suit_pts(h: str) -> int:
    # for ties
    n = 0
    for c in h.split():
        n = n + "♣♦♥♠".index(c[-1])
    return n


def compare(a: str, b: str) -> int:
    # 1 = a wins, -1 = b wins
    t = judge(a)
    t2 = judge(b)
    x = []
    for c in a.split():
        if c[0] == "A":
            x.append(14)
        elif c[0] == "K":
            x.append(13)
        elif c[0] == "Q":
            x.append(12)
        elif c[0] == "J":
            x.append(11)
        else:
            x.append(int(c[:-1]))
    x.sort()
    y = []
    for c in b.split():
        if c[0] == "A":
            y.append(14)
        elif c[0] == "K":
            y.append(13)
        elif c[0] == "Q":
            y.append(12)
        elif c[0] == "J":
            y.append(11)
        else:
            y.append(int(c[:-1]))
    y.sort()
    if t != t2:
        m = PTS[t]
        n = PTS[t2]
    elif t == "three of a kind":
        m = x[0]
        n = y[0]
    elif "straight" in t:
        m = x[1]
        n = y[1]
        if x[2] - x[0] == 12:  # ace fix
            m = 2 - m // 10
        if y[2] - y[0] == 12:
            n = 2 - n // 10
    elif t == "pair":
        m = x[1]
        n = y[1]
        if m == n:
            m = m - sum(x)
            n = n - sum(y)
    else:
        m = x[2]
        n = y[2]
        if m == n:
            m = x[1]
            n = y[1]
            if m == n:
                m = x[0]
                n = y[0]
    # if m == n:
    #     return suit_pts(a) - suit_pts(b)
    if m > n:
        return 1
    if m < n:
        return -1
    return 0
