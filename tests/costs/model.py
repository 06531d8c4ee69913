"""What src/random.dawn must print, worked out on Python's lists and dicts."""

POOL = 6


def following(state):
    return state * 48271 % 2147483647


def folded(total, number):
    return (total * 31 + number) % 1000000007


def change_list(xs, other, kind, r, limit):
    at = r % (len(xs) + 1)
    if kind == 0:
        xs.append(r)
    elif kind == 1:
        xs.insert(0, r)
    elif kind in (2, 3):
        if at < len(xs):
            xs[at] = r
    elif kind == 4:
        del xs[: r % 3]
    elif kind == 5:
        del xs[max(len(xs) - r % 3, 0) :]
    elif kind == 6:
        xs[at : at + r % 2] = [r]
    elif kind == 7:
        xs[:] = xs + other if len(xs) < limit else xs[at // 2 : at]
    elif kind == 8:
        xs[:] = other + xs if len(xs) < limit else xs[at:]
    elif kind == 9:
        xs[:0] = other[at // 2 : at // 2 + r % 90]
    else:
        xs += other[at // 2 : at // 2 + r % 90]


def sample(xs, r):
    at = r % (len(xs) + 1)
    return len(xs) + (xs[at] if at < len(xs) else 0)


def random_lists(n, r):
    pool = [list(range(n >> i)) for i in range(POOL)]
    total = steps = 0
    while steps < n:
        r = following(r)
        source, kind, keeps_steps = r % POOL, r // POOL % 11, r // 100 % 3 == 0
        count = 1 if kind > 5 else n // 5 if r // 1000 % 40 == 0 else r // 1000 % 8
        other, xs = pool[(source + 1) % POOL], list(pool[source])
        target = source if r // 10000 % 2 == 0 else r // 100000 % POOL
        for _ in range(count):
            r = following(r)
            if keeps_steps:
                total = folded(total, sample(xs, r))
            change_list(xs, other, kind, r, n)
            total = folded(total, sample(xs, r))
        steps += 1 + count // 4
        pool[target] = xs
        total = folded(total, sample(pool[r % POOL], r))
    for xs in pool:
        for i in range(len(xs)):
            total = folded(total, sample(xs, i))
    return total


def change_map(entries, kind, r, limit):
    key = r % limit
    if kind in (2, 4):
        entries.pop(key, None)
    if kind in (0, 1, 4):
        entries[key] = r
    elif kind == 3:
        entries.pop(next(iter(entries), 0), None)
    elif kind == 5:
        entries[key] = len(str(entries.get(key, "")))


def probe(entries, r, limit):
    return len(entries) + next(iter(entries), 0) + entries.get(r % limit, 0)


def random_maps(n, r):
    pool = [{key: key for key in range(n >> 2 * i)} for i in range(POOL)]
    total = steps = 0
    while steps < n:
        r = following(r)
        source, kind, keeps_steps = r % POOL, r // POOL % 6, r // 100 % 3 == 0
        count = n // 2 if r // 1000 % 40 == 0 else r // 1000 % 8
        entries = dict(pool[source])
        target = source if r // 10000 % 4 != 0 else r // 100000 % POOL
        for _ in range(count):
            r = following(r)
            if keeps_steps:
                total = folded(total, probe(entries, r, n))
            change_map(entries, kind, r, n)
            total = folded(total, probe(entries, r, n))
        steps += 1 + count // 4
        pool[target] = entries
        total = folded(total, probe(pool[r % POOL], r, n))
    for entries in pool:
        for key, value in entries.items():
            total = folded(total, key + len(str(value)))
        for key in entries:
            total = folded(total, key)
        for value in entries.values():
            total = folded(total, len(str(value)))
    return total
