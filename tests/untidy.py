"""Code that nobody should copy: one function, with the two- and three-card branches pasted."""

DO = """\
def do(x, y, m):
    if len(x) == 2:
        r = []
        for c in x:
            if c[1] == "A":
                r.append(14)
            elif c[1] == "K":
                r.append(13)
            elif c[1] == "Q":
                r.append(12)
            elif c[1] == "J":
                r.append(11)
            else:
                r.append(int(c[1]))
        r.sort()
        f = True
        for c in x:
            if c[0] != x[0][0]:
                f = False
        s = r[1] - r[0] == 1
        if r == [2, 14]:
            s = True
        if s and f:
            k = "straight_flush"
        elif r[0] == r[1]:
            k = "pair"
        elif s:
            k = "straight"
        elif f:
            k = "flush"
        else:
            k = "high_card"
        if m == 0:
            return k
    else:
        q = []
        for c in x:
            if c[1] == "A":
                q.append(14)
            elif c[1] == "K":
                q.append(13)
            elif c[1] == "Q":
                q.append(12)
            elif c[1] == "J":
                q.append(11)
            else:
                q.append(int(c[1]))
        q.sort()
        f = True
        for c in x:
            if c[0] != x[0][0]:
                f = False
        s = q[1] - q[0] == 1 and q[2] - q[1] == 1
        if q == [2, 3, 14]:
            s = True
        if s and f:
            k = "straight_flush"
        elif q[0] == q[2]:
            k = "three_of_a_kind"
        elif s:
            k = "straight"
        elif q[0] == q[1] or q[1] == q[2]:
            k = "pair"
        elif f:
            k = "flush"
        else:
            k = "high_card"
        if m == 0:
            return k
    o = ["high_card", "flush", "pair", "straight", "three_of_a_kind", "straight_flush"]
    a = o.index(k)
    b = o.index(do(y, None, 0))
    if a == b:
        return 0
    d = a - b
    return d // abs(d)
"""
