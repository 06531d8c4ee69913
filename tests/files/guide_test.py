"""The examples of docs/guide/files.md."""

from tests import harness


class Guide(harness.FolderTest):
    def test_the_examples_print_what_it_says(self):
        self.check_examples_of("files.md")


if __name__ == "__main__":
    harness.main()
