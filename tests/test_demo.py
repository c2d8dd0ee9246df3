import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_demo_shows_a_whole_conversation_with_no_terminal(tmp_path):
    settings = [f"DEMO={sys.executable} -m nesy_rag", f"DEMO_KB=--kb {tmp_path}"]
    command = ["make", "--silent", "--assume-old=.venv/installed", "demo", *settings]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    shown = " ".join(ran.stdout.split())
    assert "from your story: “I am 71”" in shown
    assert re.search(r"income[^>]*> why .*> \$2,400 a month .*care home[^>]*> no ", shown)
    assert "Yes. You are eligible" in shown
