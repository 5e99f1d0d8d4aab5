"""Fails if a JUnit report of CTest's has a test that did not run, unless its reason is below."""

import sys
from xml.etree import ElementTree

# Words of the test's own message. Whatever .ci/run can install is no excuse.
EXCUSES = [
    # The public data sets are not in the repository. .ci/run sets this whenever it finds them.
    "INAROW_TEST_DATA is not set",
    # One test uses up the file descriptors, which UBSan needs too. The other builds run it.
    "UBSan opens a pipe",
    # One test each needs these of the kernel, and containers often have neither.
    "there is no ::1",
    "no keyrings",
]


def main(report: str) -> int:
    status = 0
    for test in ElementTree.parse(report).iter("testcase"):
        output = test.findtext("system-out") or ""
        if test.get("status") == "run":
            continue
        if excuse := next((each for each in EXCUSES if each in output), None):
            print(f"{test.get('name')} did not run: {excuse}")
        else:
            print(f"{test.get('name')} did not run, and in CI it must:\n{output}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
