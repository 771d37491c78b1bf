from kata.process.child import thread_pool


def test_a_pool_ends_while_an_outer_one_still_has_a_thread():
    with thread_pool(1) as outer:
        outer.submit(int).result()
        with thread_pool(1) as inner:
            inner.submit(int).result()
        assert outer.submit(len, "still open").result() == 10
