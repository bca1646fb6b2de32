"""The arithmetic of the page of figures is right on made-up measurements."""

import json
import os
import subprocess
import sys

import pytest

KIB, MIB = 1 << 10, 1 << 20
LARGE = 512 * MIB
COLUMNS = "library,ordering,generator,output,bytes,microseconds"


class Project:
    def __init__(self, root, build, folder):
        self.command = [sys.executable, root / "tools/figures.py", "--gridtune", build / "gridtune"]
        self.folder = folder
        self.measurements = folder / "bench/figures"
        self.measurements.mkdir(parents=True)
        (folder / "docs").mkdir()
        self.readme = folder / "README.md"
        self.readme.write_text("Before\n<!-- figures -->\nold\n<!-- end of figures -->\nAfter\n")
        self.measure(
            "recorded_rocrand",
            f"cuda,-,memset,-,{LARGE},100",
            f"rocrand,default,xorwow,uniform_u32,{LARGE},400",
            f"rocrand,default,xorwow,normal_f32,{LARGE},2000",
            f"rocrand,default,mrg32k3a,uniform_f64,{LARGE},50",
        )

    def measure(self, name, *rows, columns=COLUMNS):
        (self.measurements / f"{name}.csv").write_text("\n".join(["# A test GPU", columns, *rows]))

    def run(self, *arguments, status=0):
        command = [*self.command, "--root", self.folder, *arguments]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stderr

    def page(self):
        self.run()
        page = (self.folder / "docs/figures.md").read_text(encoding="utf-8")
        return page.replace("\N{MULTIPLICATION SIGN}", "x")


@pytest.fixture
def project(root, build, tmp_path):
    return Project(root, build, tmp_path)


def measure_generators(project, uniform_us=400):
    project.measure(
        "generators",
        f"cuda,-,memset,-,{LARGE},200",
        f"gridtune,default,xorwow,uniform_u32,{LARGE},{uniform_us}",
        f"gridtune,default,xorwow,normal_f32,{LARGE},250",
        f"gridtune,default,mrg32k3a,uniform_f64,{LARGE},200",
        f"curand,default,xorwow,uniform_u32,{LARGE},900",
        f"curand,default,xorwow,normal_f32,{LARGE},3000",
        f"curand,dynamic,xorwow,normal_f32,{LARGE},2000",
        f"gridtune,default,xorwow,setup,{4 * MIB},90",
        f"curand,default,xorwow,setup,{4 * MIB},300",
    )


def test_the_peer_is_the_fastest_with_rocrand_scaled_by_memset_and_unlike_cells_left_out(project):
    measure_generators(project)
    page = project.page()
    assert "| 512 MiB | 2 | 4.00x | 2.00x (xorwow uniform_u32) |" in page
    assert "| xorwow | 1,342 (2.00x) | 2,147 (8.00x) |  |" in page
    assert "| mrg32k3a |  |  | 2,684 (0.50x)\\* |" in page
    assert "| xorwow | 90 | 300 |" in page
    assert "Hardware: A test GPU" in page
    assert "gridtune 1698</text>" in (project.folder / "docs/peers.svg").read_text()


def test_the_readme_keeps_all_but_its_headlines(project):
    measure_generators(project)
    project.run()
    before, headlines, after = project.readme.read_text(encoding="utf-8").split("figures -->")
    assert (before, after) == ("Before\n<!-- ", "\nAfter\n")
    assert "4.00" in headlines
    assert "old" not in headlines


def test_the_check_names_each_file_that_is_out_of_date_and_writes_none(project):
    measure_generators(project)
    project.run()
    project.run("--check")
    measure_generators(project, uniform_us=100)
    for _ in range(2):
        message = project.run("--check", status=1)
        assert all(name in message for name in ["figures.md", "peers.svg", "README.md"])


def test_a_section_without_measurements_is_left_out(project):
    assert "##" not in project.page()
    measure_generators(project)
    assert [line for line in project.page().splitlines() if line.startswith("## ")] == [
        "## Generators"
    ]


def test_a_cell_is_behind_only_by_both_three_percent_and_half_a_microsecond(project):
    pairs = {"a": (2.4, 2), "b": (102, 100), "c": (11, 10), "d": (5, 10)}
    project.measure(
        "untuned",
        *(
            f"gridtune,{way},xorwow,{output},{200 * KIB},{us}"
            for output, times in pairs.items()
            for way, us in zip(["default", "untuned"], times, strict=True)
        ),
    )
    assert "| 200 KiB | 1.104x | 1 of 4, by up to 10.0% (xorwow c) |" in project.page()


def test_a_dense_scan_counts_the_cells_of_every_size_and_names_the_worst(project):
    pairs = {200 * KIB: (12, 10), 400 * KIB: (11, 10), 800 * KIB: (10, 13.2)}
    project.measure(
        "dense",
        *(
            f"gridtune,{way},xorwow,uniform_u8,{size},{us}"
            for size, times in pairs.items()
            for way, us in zip(["default", "untuned"], times, strict=True)
        ),
    )
    assert (
        "| 3 sizes, from 200 KiB to 800 KiB | 1.000x | "
        "2 of 3, by up to 20.0% (xorwow uniform_u8 at 200 KiB) |"
    ) in project.page()


def test_an_awkward_call_is_compared_with_the_usual_one(project):
    project.measure(
        "variants",
        f"gridtune,default,xorwow,uniform_u8,{LARGE},150",
        f"gridtune,misaligned,xorwow,uniform_u8,{LARGE},200",
    )
    assert "| Misaligned buffer | 512 MiB | 0.75x | 0.75x (xorwow uniform_u8) |" in project.page()


def test_poisson_is_left_out_of_the_drop_ins_mean_but_can_be_behind(project):
    curand_us = {"uniform_u32": 300, "normal_f32": 1200, "poisson_u32": 50}
    rows = [f"curand,default,xorwow,{output},{LARGE},{us}" for output, us in curand_us.items()]
    rows += [f"gridtune,default,xorwow,{output},{LARGE},100" for output in curand_us]
    rows += [
        f"gridtune,new_length,philox4_32_10,uniform_u32,{4 * KIB},2",
        f"curand,new_length,philox4_32_10,uniform_u32,{4 * KIB},3",
    ]
    project.measure("dropin", *rows)
    page = project.page()
    assert "| xorwow | the same | 512 MiB | 6.00x | 0.50x (xorwow poisson_u32) | 1 of 3," in page
    assert "| philox4_32_10 | a new one each call | 4 KiB | 1.50x |" in page
    assert "normals 12.00" in project.readme.read_text(encoding="utf-8")


def test_a_lambda_that_curand_refuses_has_no_time_of_curands(project):
    project.measure(
        "poisson",
        "gridtune,lambda_10,xorwow,poisson_u32,4096,5",
        "curand,lambda_10,xorwow,poisson_u32,4096,8",
        "gridtune,lambda_new_1000000,xorwow,poisson_u32,4096,6",
    )
    rows = "| xorwow | 10 | 4 KiB | 5.0 | 8.0 |\n| xorwow | 1,000,000 | 4 KiB | 6.0 |  |"
    assert rows in project.page()


def test_the_host_meets_onemkl_with_the_same_instructions(project):
    project.measure(
        "host",
        f"gridtune,avx512,philox4_32_10,uniform_u32,{4 * MIB},200",
        f"onemkl,avx512,philox4_32_10,uniform_u32,{4 * MIB},300",
        f"gridtune,avx2,philox4_32_10,uniform_u32,{4 * MIB},400",
        f"onemkl,avx2,philox4_32_10,uniform_u32,{4 * MIB},360",
        "gridtune,avx512,philox4_32_10,uniform_u32,64,0.03",
        "onemkl,avx512,philox4_32_10,uniform_u32,64,0.045",
        "gridtune,avx512,philox4_32_10,uniform_f64,128,0.05",
        f"gridtune,avx2,philox4_32_10,normal_f32,{4 * MIB},1000",
        f"onemkl,avx2,philox4_32_10,normal_f32,{4 * MIB},3000",
        f"onemkl_box_muller,avx2,philox4_32_10,normal_f32,{4 * MIB},2000",
        "gridtune,avx512,xorwow,first_setup,64,70",
        "gridtune,avx512,xorwow,setup,64,12",
    )
    page = project.page()
    assert "| philox4_32_10 uniform_u32 | 21.0 (1.50x) | 10.5 (0.90x) |" in page
    assert "| philox4_32_10 uniform_u32 | 30.0 ns (45.0) |  |" in page
    assert "| philox4_32_10 uniform_f64 | 50.0 ns |  |" in page
    assert "| philox4_32_10 normal_f32 |  | 4.2 (2.00x) |" in page
    assert "| xorwow, the first time | 70.0 µs |  |\n| xorwow | 12.0 µs |  |" in page


def test_tunings_gain_is_a_geometric_mean_that_counts_cases_left_at_their_default(project):
    def case(gain):
        return {"tuned": gain != 1, "speedup": gain and {"estimate": gain}}

    kernels = [
        {"kernel": "gt_fill", "cases": [case(9)]},
        {"kernel": "xorwow", "cases": [case(1), case(8), case(None)]},
        {"kernel": "mtgp32", "cases": [case(1)]},
    ]
    comparison = json.dumps({"devices": [{"model": "M", "kernels": kernels}]})
    command = project.folder / "gridtune"
    command.write_text(f"#!/bin/sh\necho '{comparison}'\n")
    command.chmod(0o755)
    project.command[-1] = command
    (project.folder / "bench/results").mkdir()
    page = project.page()
    assert "Tuning gains 2.00x on the generators" in page
    assert "| Generators | M | 1 of 3 | 2.00x | 8.00x |\n| Random fill | M | 1 of 1 |" in page


def test_a_recorded_table_says_so(project):
    columns = "kernel,candidates,kernel_tuner_seconds,gridtune_seconds,our_winner_over_theirs"
    project.measure("recorded_kernel_tuner", "k,12,30,4,", columns=columns)
    _, after = project.page().split("| k | 12 | 30 s | 4 s | 7.5x |  |")
    assert "**Recorded** from an earlier run" in after


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{COLUMNS}\n", "name the hardware"),
        (f"# GPU\n{COLUMNS}\n", "no measurements"),
        (f"# GPU\n{COLUMNS}\ngridtune,default,xorwow", "line 3"),
        (f"# GPU\n{COLUMNS}\ngridtune,default,xorwow,uniform_u32,64,0", "above 0"),
        (f"# GPU\n{COLUMNS}\ngridtune,default,xorwow,uniform_u32,64,1", "no memset"),
        ("# GPU\nlibrary\ngridtune", "no 'ordering'"),
    ],
)
def test_bad_measurements_are_named_and_nothing_is_written(project, text, cause):
    (project.measurements / "generators.csv").write_text(text)
    message = project.run(status=2)
    assert "generators.csv: " in message
    assert cause in message
    assert not list((project.folder / "docs").iterdir())


def test_a_readme_without_its_markers_is_an_error(project):
    project.readme.write_text("<!-- figures -->\nAll the rest\n")
    assert "README.md: it needs" in project.run(status=2)


def test_a_part_that_fails_keeps_its_old_file_and_the_others_go_on(project, root):
    programs = {
        "nvidia-smi": "case $1 in --id=*) echo Test GPU, 1.2;; *) echo CUDA Version: 3.4;; esac",
        "primitive_peers": "echo half; exit 1",
        "peers": f"echo {COLUMNS}; echo gridtune,lambda_5,xorwow,poisson_u32,64,7",
    }
    for name, text in programs.items():
        (project.folder / name).write_text(f"#!/bin/sh\n{text}\n")
        (project.folder / name).chmod(0o755)
    old = project.measurements / "primitives.csv"
    old.write_text("old")
    done = subprocess.run(
        [root / "bench/measure.sh", project.folder, project.measurements, "primitives", "poisson"],
        env=os.environ | {"PATH": f"{project.folder}:{os.environ['PATH']}"},
    )
    assert (done.returncode, old.read_text()) == (3, "old")
    assert "half" in old.with_suffix(".partial").read_text()
    old.unlink()
    assert "Hardware: Test GPU, driver 1.2, CUDA 3.4." in project.page()
