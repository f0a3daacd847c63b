package dev.pakfs.tests.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.samples.Sample;
import dev.pakfs.tests.support.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The page of {@code diff --html}, used as a person would in headless Chromium. */
class DiffPageTest extends PageTestBase {
    private static final String PATHS = "#files .window .row > :nth-child(4)";
    private static final String DEEP =
            "Shooter/Content/Environments/Desert/Props/Rocks/Large/Weathered/SM_Boulder_07.ini";

    @Test
    void inANarrowWindowTheFilesNameStays() throws IOException {
        openSmallDiff();
        try {
            browser.resize(960);
            browser.screenshot("diff-narrow");

            assertThat(browser.texts(PATHS + " .path > :last-child")).startsWith("SM_Boulder_07.ini");
            assertThat(browser.showsWhole(PATHS + " .path > :last-child")).isTrue();
            assertThat(browser.showsWhole(PATHS + " .path > :first-child")).isFalse();
        } finally {
            browser.resize(1280);
        }
    }

    @Test
    void aFileThatBecameEmptyHasNoSize() throws IOException {
        openSmallDiff();

        browser.find("#search").sendKeys("emptied");
        assertThat(browser.texts("#files .window .row > :nth-child(5)")).containsExactly("0 B");
    }

    @Test
    void backShowsTheControlsAndTheTableAsTheyWereLeft() throws IOException {
        openSmallDiff();
        browser.find(".card[value=changed]").click();
        browser.find("#search").sendKeys("config");
        browser.find("#grouping [value=folders]").click();

        browser.leaveAndGoBack();

        assertThat(browser.find("#search").getDomProperty("value")).isEqualTo("config");
        assertThat(browser.find("#grouping").getDomProperty("value")).isEqualTo("folders");
        assertThat(browser.texts(".card[aria-pressed=true] > :first-child")).containsExactly("changed");
        assertThat(browser.texts("#groups .window .row > :last-child")).containsExactly("Shooter/Config");
        assertThat(browser.texts("#total").get(0)).startsWith("1 file,");
    }

    @Test
    void allOfItWorksByKeyboard() throws IOException {
        openSmallDiff();

        browser.tabTo("#map");
        browser.press(Keys.ENTER, Keys.ENTER);
        assertThat(browser.texts(PATHS)).containsExactly(DEEP);
        browser.press(Keys.chord(Keys.SHIFT, Keys.TAB));
        browser.press(Keys.chord(Keys.SHIFT, Keys.TAB));
        browser.press(Keys.ENTER);
        assertThat(browser.texts("#crumbs button")).containsExactly("all", "Shooter");
        assertThat(browser.hasFocus("#crumbs button")).isTrue();

        browser.tabTo("#search");
        browser.press("emptied", Keys.ENTER);
        assertThat(browser.texts("#detail p").get(0)).contains("from 5 B to 0 B");
        browser.press(Keys.ESCAPE);
        assertThat(browser.find("#detail").isDisplayed()).isFalse();

        browser.find("#search").sendKeys(" nowhere");
        assertThat(browser.find("#files .empty").getText()).isEqualTo("No matches");
    }

    private void openSmallDiff() throws IOException {
        open(
                folder("old", Map.of(DEEP, "old", "Shooter/Config/emptied.ini", "12345")),
                folder(
                        "new",
                        Map.of(
                                DEEP,
                                Sample.noise(9000, 1),
                                "Shooter/Config/emptied.ini",
                                "",
                                "Shooter/Config/added.ini",
                                "a")));
    }

    private void open(Path old, Path next, Object... options) {
        Outcome diff = run("diff", old, next, "--html", at("diff.html"), List.of(options));
        assertThat(diff.code()).as(diff.err()).isEqualTo(1);
        browser.open(at("diff.html"));
    }
}
