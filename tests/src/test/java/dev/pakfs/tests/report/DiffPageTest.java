package dev.pakfs.tests.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.pakfs.asset.header.EngineVersion;
import dev.pakfs.asset.header.NameMapBuilder;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SampleMedia;
import dev.pakfs.samples.SampleWeapons;
import dev.pakfs.testing.Needs;
import dev.pakfs.tests.support.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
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
    void aCardAndTheCauseOfItsNameGiveOneFigure() {
        Path old = Needs.shared().resolve("fixtures/UE5_8/IoStore/Tagged/Oodle");
        Path next = Needs.shared().resolve("fixtures/UE6_0/IoStore/Tagged/Oodle");
        open(old, next);
        browser.screenshot("diff-engines");
        String cost = browser.texts(".card[value='barely changed'] > :last-child")
                .get(0)
                .replace(" in the patch", "");
        String figure = browser.texts(".card[value='barely changed'] strong").get(0) + " files, " + cost;

        assertThat(browser.texts(".cause > div")).contains("barely changed" + figure + " of the patch");
        assertThat(run("diff", old, next).out()).contains("barely changed: " + figure + " of the patch");
        JsonObject json = diff(old, next);
        assertThat(json.getAsJsonArray("causes").asList().stream()
                        .map(JsonElement::getAsJsonObject)
                        .filter(cause -> cause.get("inPatch").getAsBoolean())
                        .mapToLong(cause -> cause.get("size").getAsLong())
                        .sum())
                .isLessThanOrEqualTo(json.get("patchSize").getAsLong());
    }

    @Test
    void deepShowsValuesAndTexturesBeforeAndAfter() throws IOException {
        String hostile = "</script><img src=x onerror=document.title='run'>";
        for (String version : List.of("old", "new")) {
            byte[] pixels = new byte[4 * 32 * 32];
            Arrays.fill(pixels, (byte) 0xFF);
            Arrays.fill(pixels, 0, version.equals("new") ? pixels.length / 4 : 0, (byte) 0x80);
            NameMapBuilder names = SampleMedia.newNames();
            byte[] tail = SampleMedia.texture(names, false, "PF_B8G8R8A8", 32, 32, 1, pixels);
            SampleWeapons.table(
                            EngineVersion.UE4_27,
                            false,
                            List.of(new SampleWeapons.Weapon("Rifle", version.equals("new") ? 14 : 12)))
                    .addTo(Sample.at(at(version), "a.pak"))
                    .file(
                            "G/Content/T.uasset",
                            SampleMedia.legacyPackage(EngineVersion.UE4_27, "/Game/T", "Texture2D", names, tail))
                    .file("G/Config/a.ini", version.equals("new") ? hostile : "plain")
                    .write();
        }
        open(at("old"), at("new"), "--deep");
        browser.screenshot("diff-deep");

        assertThat(browser.texts("#values .window .row"))
                .containsExactlyInAnyOrder(
                        "/Game/Data/DT_WeaponsRifle.Damage1214",
                        "/Game/TTlooks different, in 25% of the picture",
                        "G/Config/a.iniline 1\"plain\"\"" + hostile + "\"");
        assertThat(browser.script("""
                return [...document.images].map(image => {
                  const context = new OffscreenCanvas(32, 32).getContext('2d');
                  context.drawImage(image, 0, 0);
                  return context.getImageData(0, 0, 1, 1).data[3];
                })""")).as("the first pixel's alpha").isEqualTo(List.of(255L, 128L));

        browser.find("#inside-search").sendKeys("damage", Keys.ENTER);
        assertThat(browser.texts("#value pre")).containsExactly("12", "14");
        assertThat(browser.texts("img")).isEmpty();
    }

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
