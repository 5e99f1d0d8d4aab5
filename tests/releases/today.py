"""What the tests of today's programs share."""

import tempfile
import unittest
from pathlib import Path
from typing import Any

from programs import TODAY, Programs


class WithTodaysPrograms(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.today = self.enterContext(Programs(TODAY, self.folder))

    def assert_keeps(self, new: Any, old: Any, where: str = "") -> None:
        """A later version may add fields."""
        if isinstance(old, dict):
            for key, value in old.items():
                self.assertIn(key, new, where)
                self.assert_keeps(new[key], value, f"{where}/{key}")
        elif isinstance(old, list):
            self.assertEqual(len(new), len(old), where)
            for index, (each, expected) in enumerate(zip(new, old)):
                self.assert_keeps(each, expected, f"{where}/{index}")
        else:
            self.assertEqual(new, old, where)
