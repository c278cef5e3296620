"""`abbrev compile`: do now what the first extraction and the first training would wait for."""

from concurrent.futures import ThreadPoolExecutor, wait

import click

from abbrev_core.cli.common import progress_bar, say
from abbrev_core.extraction import kernels
from abbrev_core.extraction.training.retrain import warm_up


@click.command("compile")
def command() -> None:
    """Compile the extractor for this computer. Otherwise its first use does that."""
    say("Compiling the extractor; this takes up to a minute, once.")
    module = kernels.compiled()
    entry_points = [getattr(module, name) for name in module.__all__]
    with progress_bar() as progress, ThreadPoolExecutor(1) as pool:
        work = pool.submit(warm_up)
        while wait([work], timeout=0.5).not_done:
            ready = sum(bool(kernel.signatures) for kernel in entry_points)
            progress("Compiling", ready / len(entry_points))
        work.result()
