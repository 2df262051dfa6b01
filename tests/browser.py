"""Looking at a page in Chromium."""

import html
import os
import re
import shutil
import subprocess
from tempfile import TemporaryDirectory

import pytest


def in_browser(path, expression, width):
    """The value of a JavaScript expression about `page`, the file's document in a frame of that width."""
    frame = f'<iframe src="{path.as_uri()}" style="width: {width}px; height: 800px; border: 0"></iframe><pre></pre>'
    script = f"""<script>onload = async () => {{
        const page = frames[0].document;
        await page.fonts.ready;
        document.querySelector("pre").textContent = {expression};
    }}</script>"""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        with open(outer := os.path.join(folder, "frame.html"), "w", encoding="utf-8") as file:
            file.write(frame + script)
        command = [
            shutil.which("chromium") or pytest.skip("chromium is not installed (Debian's chromium)"),
            *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
            *("--disable-component-update", "--disable-sync", "--allow-file-access-from-files", "--hide-scrollbars"),
            *["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0),
            *(f"--user-data-dir={folder}", "--virtual-time-budget=10000", "--dump-dom", outer),
        ]
        dom = subprocess.run(command, capture_output=True, check=True, encoding="utf-8", timeout=300).stdout
    return html.unescape(re.search("<pre>(.*?)</pre>", dom, re.DOTALL)[1])
