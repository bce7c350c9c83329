"""A game changes the display's mode and its picture as it runs."""

from guest.console import assert_console_is_back

RED, WHITE, BLACK = (255, 0, 0), (255, 255, 255), (0, 0, 0)


def test_a_mode_and_a_picture_last_through_a_switch(guest):
    def wait_for(size, border):
        def is_right(image):
            corners = (border, 0), (size[0] - border - 1, size[1] - 1), (0, 0)
            return image.size == size and [image.getpixel(at) for at in corners] == [
                RED, WHITE, BLACK if border else RED]
        guest.wait_for_screen(is_right, f"{size} with a border of {border}")

    shell = guest.login()
    job = shell.start("quadrants --audio none --mode 640x480")
    wait_for((640, 480), 0)
    guest.press("m")
    wait_for((800, 600), 0)
    guest.press("p")
    wait_for((800, 600), 100)
    guest.switch_to(2)
    guest.switch_to(1)
    wait_for((800, 600), 100)
    guest.press("b")
    wait_for((640, 480), 80)
    job.signal("TERM")
    assert job.wait() == 0
    assert_console_is_back(shell)
