"""One candidate's failure is not held against another."""


def test_a_set_up_that_fails_is_not_called_for_the_next_candidate(project):
    project.write(
        "scale.c",
        """int before(T *out, const T *in, int n, void *stream) { return WAY; }
        void run(T *out, const T *in, int n, void *stream) { while (n--) out[n] = in[n]; }""",
    )
    del project.manifest["entry"]
    project.manifest |= {"function": "run", "set_up": "before"}
    project.sweep()
    assert project.outcomes() == ["ok", "launch_error"]
