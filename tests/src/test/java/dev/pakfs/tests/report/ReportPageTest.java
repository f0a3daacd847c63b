package dev.pakfs.tests.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.pakfs.iostore.CityHash;
import dev.pakfs.iostore.IoStoreWriter;
import dev.pakfs.samples.Sample;
import dev.pakfs.samples.SamplePackage;
import dev.pakfs.tests.support.Run;
import dev.pakfs.vfs.io.Content;
import dev.pakfs.vfs.write.WriteOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The page of {@code report --html}, used as a person would in headless Chromium. */
class ReportPageTest extends PageTestBase {
    private static final String NAMES = "#items .window .row > :nth-child(3)";

    @Test
    void theTableIsSearchedAndShowsWhyEachPackageLoaded() throws IOException {
        openSmallGame();

        assertThat(browser.texts(NAMES))
                .containsExactly(
                        "/Game/Maps/Town", "/Game/Art/House", "/Game/Art/Brick", "/Game/Maps/Desert", "G/Movie");
        assertThat(browser.texts("#items .window .row > :last-child"))
                .startsWith(
                        "asked for by the game",
                        "imported by /Game/Maps/Town",
                        "in a range that was read; imported by /Game/Art/House");

        browser.find("#search").sendKeys("BRICK content\\art");
        assertThat(browser.texts(NAMES)).containsExactly("/Game/Art/Brick");
        browser.find(NAMES).click();
        assertThat(browser.texts("#detail li button"))
                .containsExactly("/Game/Maps/Town", "/Game/Art/House", "/Game/Art/Brick");

        browser.find("#clear").click();
        browser.find("#use [value=untouched]").click();
        assertThat(browser.texts(NAMES)).containsExactly("/Game/Maps/Desert", "G/Movie");
        browser.find("#items .head > :nth-child(5)").click();
        assertThat(browser.texts(NAMES)).containsExactly("G/Movie", "/Game/Maps/Desert");
        assertThat(browser.texts("#idle .window .row > :first-child")).containsExactly("G/Content/Maps/Desert.uasset");
        assertThat(browser.texts("#missing .window .row > *"))
                .containsExactly("/Game/Gone", "imported by /Game/Maps/Town");
    }

    @Test
    void theTreemapDrawsUseInProportionAndLeadsIntoFolders() throws IOException {
        sample("a.pak")
                .file("Big/used", new byte[6000])
                .file("Big/idle", new byte[2000])
                .file("Small/idle", new byte[2000])
                .write();
        open(trace(event("Big/used", 0)));

        assertThat(shareOfAccent("treemap")).isBetween(0.52, 0.62);
        browser.actions().moveToElement(browser.find("#treemap"), -100, 0).perform();
        assertThat(browser.texts("#tooltip > *")).startsWith("Big/used", "5.9 KiB, 100% loaded");

        browser.actions().click().perform();
        assertThat(browser.texts("#crumbs > *")).containsExactly("All", "Big");
        assertThat(browser.texts(NAMES)).containsExactly("Big/used", "Big/idle");
        assertThat(shareOfAccent("treemap")).isBetween(0.71, 0.76);
    }

    @Test
    void aStretchOfTheTimelineListsWhatLoadedInIt() throws IOException {
        openSmallGame();
        WebElement timeline = browser.find("#timeline");

        browser.actions()
                .moveToElement(timeline, -40, 0)
                .clickAndHold()
                .moveByOffset(120, 0)
                .release()
                .perform();

        assertThat(shareOfAccent("timeline")).isPositive();
        assertThat(browser.texts(NAMES)).containsExactly("/Game/Art/House");
        assertThat(browser.texts("#items .window .row > :nth-child(2)")).containsExactly("5 s");
    }

    @Test
    void eachOfSeveralRunsHasATimelineWithOrWithoutTimes() throws IOException {
        sample("a.pak").file("G/a", "1").file("G/b", "").file("G/c", "1").write();
        open(trace(event("G/a", 0)), Files.writeString(temp.resolve("second.log"), "G/a\nG/b\n"));

        browser.find("#run > :last-child").click();
        browser.actions()
                .moveToElement(browser.find("#timeline"), 100, 0)
                .click()
                .perform();

        assertThat(browser.texts("#title")).containsExactly("What 2 runs loaded");
        assertThat(browser.texts(NAMES)).containsExactly("G/b");
    }

    @Test
    void theTableFollowsTheChosenRun() throws IOException {
        zen("a.utoc", SamplePackage.of("/Game/A", "/Game/B"), SamplePackage.of("/Game/B"), SamplePackage.of("/Game/C"));
        Path first = Files.move(trace(event("/Game/A", 0), event("/Game/B", 1)), temp.resolve("first.jsonl"));
        open(first, trace(event("/Game/C", 0), event("/Game/B", 7)));
        assertThat(cells(1, 3, 4)).containsExactly("1 /Game/A loaded", "2 /Game/B loaded", "3 /Game/C loaded");

        browser.find("#run [value='1']").click();
        browser.screenshot("report-second-run");

        assertThat(cells(1, 2, 3, 4, 9))
                .containsExactly(
                        "1 0 ms /Game/C loaded asked for by the game",
                        "2 7 s /Game/B loaded asked for by the game",
                        "  /Game/A untouched ");
        assertThat(browser.texts("#cards > :first-child .muted").get(0)).endsWith("2 packages");

        browser.find("#run [value='0']").click();
        assertThat(cells(2, 3, 9)).element(1).isEqualTo("1 s /Game/B imported by /Game/A");
    }

    @Test
    void aStretchCountsWhatWasOpenedInItAndSaysWhereItLies() throws IOException {
        openPackageWithBulkData();
        WebElement timeline = browser.find("#timeline");

        browser.actions()
                .moveToElement(timeline, 10 - timeline.getSize().width / 2, 0)
                .clickAndHold()
                .moveByOffset(150, 0)
                .release()
                .perform();

        assertThat(browser.texts("#count").get(0)).matches("1 of 2, 100 B opened from 0 ms to [23][.\\d]* s");
        assertThat(cells(3, 5, 6)).containsExactly("/Game/Art/Rock 2.1 KiB 100 B");
    }

    @Test
    void anyFileOfAPackageFindsIt() throws IOException {
        openPackageWithBulkData();

        for (String query : List.of("Rock.ubulk", "\"../../../G/Content/Art/Rock.ubulk\"", ".ubulk")) {
            browser.find("#search").sendKeys(Keys.chord(Keys.CONTROL, "a"), query);
            assertThat(browser.texts(NAMES)).as(query).containsExactly("/Game/Art/Rock");
        }
    }

    @Test
    void backShowsTheControlsAndTheTableAsTheyWereLeft() throws IOException {
        openSmallGame();
        browser.find("#search").sendKeys("maps");
        browser.find("#use [value=untouched]").click();

        browser.leaveAndGoBack();

        assertThat(browser.find("#search").getDomProperty("value")).isEqualTo("maps");
        assertThat(browser.find("#use").getDomProperty("value")).isEqualTo("untouched");
        assertThat(browser.texts(NAMES)).containsExactly("/Game/Maps/Desert");
    }

    @Test
    void theDetailGoesWithItsRowAndCanBeClosed() throws IOException {
        openSmallGame();
        browser.find(NAMES).click();
        browser.find("#detail header button").click();
        assertThat(browser.find("#detail").isDisplayed()).isFalse();

        browser.find(NAMES).click();
        assertThat(browser.find("#detail").isDisplayed()).isTrue();
        browser.find("#search").sendKeys("nowhere");

        assertThat(browser.find("#items .empty").getText()).isEqualTo("No matches");
        assertThat(browser.find("#detail").isDisplayed()).isFalse();
    }

    @Test
    void aClickOnANestedFolderOpensThatFolder() throws IOException {
        sample("a.pak")
                .file("Big/Inner/a", new byte[4000])
                .file("Big/Inner/b", new byte[2000])
                .file("Big/beside", new byte[1000])
                .file("Small/c", new byte[3000])
                .write();
        open(trace(event("Small/c", 0)));

        browser.actions()
                .moveToElement(browser.find("#treemap"), -200, -50)
                .click()
                .perform();

        assertThat(browser.texts("#crumbs > *")).containsExactly("All", "Big", "Inner");
    }

    @Test
    void allOfItWorksByKeyboard() throws IOException {
        openSmallGame();

        browser.tabTo("#timeline");
        browser.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        assertThat(browser.texts(NAMES)).containsExactly("/Game/Art/House");
        browser.press(Keys.chord(Keys.SHIFT, Keys.ARROW_RIGHT));
        assertThat(browser.texts(NAMES)).containsExactly("/Game/Art/House", "/Game/Art/Brick");
        browser.press(Keys.ESCAPE);

        browser.tabTo("#treemap");
        browser.press(Keys.ENTER);
        browser.screenshot("report-keyboard");
        assertThat(browser.texts("#tooltip > :first-child")).containsExactly("G/Content");
        browser.press(Keys.ENTER);
        assertThat(browser.texts("#crumbs > *")).containsExactly("All", "G", "Content");
        browser.press(Keys.BACK_SPACE);
        assertThat(browser.texts("#crumbs > *")).containsExactly("All", "G");

        browser.tabTo("#clear");
        browser.press(Keys.ENTER);
        assertThat(browser.hasFocus("#search")).isTrue();
        browser.press("brick", Keys.ENTER);
        assertThat(browser.texts("#detail h2")).containsExactly("/Game/Art/Brick");

        browser.tabTo("#detail li button");
        browser.press(Keys.ENTER);
        assertThat(browser.texts("#detail h2")).containsExactly("/Game/Maps/Town");
        assertThat(browser.hasFocus("#detail *")).isTrue();
        browser.press(Keys.ESCAPE);
        assertThat(browser.hasFocus("#items .scroller")).isTrue();
        browser.press(Keys.ENTER);
        assertThat(browser.texts("#detail h2")).containsExactly("/Game/Art/Brick");
    }

    @Test
    void patchContentThatIsOnlyACandidateIsUnknown() throws IOException {
        sample("a_P.pak").file("G/a", "1").write();
        open(trace(event("G/a", 0).replace("}", ",\"candidate\":true}")));

        assertThat(browser.texts("#cards strong")).contains("unknown");
        assertThat(browser.texts("#idle .window .row > :last-child")).containsExactly("unknown: only a candidate");
    }

    @Test
    void namesStayText() throws IOException {
        List<String> names = List.of(
                "G/<img src=x onerror=document.title='run'>",
                "G/</script><script>document.title='run'</script>",
                "G/<!--<script>&amp;\u2028'\"\u5730\u56fe",
                "__proto__/constructor");
        Sample pak = sample("<b>_P.pak");
        names.forEach(name -> pak.file(name, "x"));
        pak.write();
        Path trace = trace(event(names.get(0), 0), event(names.get(1), 1), event("G/<i>missing", 2));
        open(Files.move(trace, temp.resolve("<u>&amp;.log")));

        browser.find(NAMES).click();
        browser.actions().moveToElement(browser.find("#treemap")).perform();

        assertThat(browser.texts(NAMES)).containsExactlyElementsOf(names);
        assertThat(browser.texts("#missing .window .row > :first-child")).containsExactly("G/<i>missing");
        assertThat(browser.texts("title")).containsExactly("What <u>&amp;.log loaded");
        assertThat(browser.texts("img, b, i, u, [src], [href]")).isEmpty();
        assertThat(browser.texts("script")).hasSize(2);
    }

    @Test
    void itStaysUsableAt200000Packages() throws IOException {
        int count = 200_000;
        List<String> events = new ArrayList<>();
        Files.createDirectories(paks);
        try (var store = new IoStoreWriter(paks.resolve("a.utoc"), IoStoreWriter.Layout.of(8), WriteOptions.DEFAULT)) {
            for (int i = 0; i < count; i++) {
                long[] imports = 2 * i + 2 < count
                        ? new long[] {CityHash.id(name(2 * i + 1)), CityHash.id(name(2 * i + 2))}
                        : new long[0];
                store.addPackage(SamplePackage.path(name(i)), Content.of(new byte[1 + i % 97 * (i % 7)]), imports);
                if (i < count / 2) {
                    events.add(event(SamplePackage.path(name(i)), i / 100));
                }
            }
            store.commit();
        }
        Path trace = trace(events.toArray(String[]::new));
        Path page = temp.resolve("report.html");
        time(
                "report",
                () -> Run.program(Run.LAUNCHER, "report", trace, paks, "--html", page)
                        .succeeded());
        time("open " + Files.size(page) / 1_000_000 + " MB", () -> browser.open(page));
        browser.screenshot("report-200000");

        assertThat(browser.texts("#count").get(0)).startsWith("200,000 of 200,000");
        assertThat(browser.texts("body *")).hasSizeLessThan(1000);
        assertThat(shareOfAccent("treemap")).isPositive();
        time("sort", browser.find("#items .head > :nth-child(3)")::click);
        browser.script("document.querySelector('#items .scroller').scrollTop = 1e9");
        assertThat(browser.texts(NAMES)).last().isEqualTo("/Game/Zone9/Set9/Asset_9999");

        time("search, 11 keys", () -> browser.find("#search").sendKeys("asset_99999"));
        browser.find("#items .scroller").sendKeys(Keys.ARROW_DOWN);
        assertThat(browser.texts("#detail li button"))
                .hasSize(17)
                .startsWith(name(0))
                .endsWith(name(99_999));
    }

    /** For the figures in docs/report.md. No test depends on them. */
    private void time(String what, Runnable action) {
        long start = System.nanoTime();
        action.run();
        browser.settle();
        System.out.printf("200,000 packages: %s: %.2f s%n", what, (System.nanoTime() - start) / 1e9);
    }

    private static String name(int number) {
        return "/Game/Zone" + (int) Math.sqrt(number / 100.0) + "/Set" + number % 30 + "/Asset_" + number;
    }

    private void openSmallGame() throws IOException {
        SamplePackage desert = SamplePackage.of("/Game/Maps/Desert");
        zen(
                "a.utoc",
                SamplePackage.of("/Game/Maps/Town", "/Game/Art/House", "/Game/Gone"),
                SamplePackage.of("/Game/Art/House", "/Game/Art/Brick"),
                SamplePackage.of("/Game/Art/Brick"),
                desert);
        zen("a_P.utoc", desert);
        sample("a.pak").file("G/Movie", new byte[999]).write();
        open(trace(
                event("G/Content/Maps/Town.uasset", 0),
                event("G/Content/Art/House.uasset", 5),
                event("G/Content/Art/Brick.uasset", 10).replace("}", ",\"candidate\":true}")));
        browser.screenshot("report");
    }

    /** The package's header is opened at the start, and its bulk data nine seconds later. */
    private void openPackageWithBulkData() throws IOException {
        sample("a.utoc")
                .file("G/Content/Art/Rock.uasset", new byte[100])
                .file("G/Content/Art/Rock.ubulk", new byte[2048])
                .file("G/Content/Art/Tree.uasset", new byte[100])
                .write();
        open(trace(event("G/Content/Art/Rock.uasset", 0), event("G/Content/Art/Rock.ubulk", 9)));
    }

    /** Some cells of each row of the table, with spaces between them. Columns count from 1. */
    private List<String> cells(int... columns) {
        List<List<String>> byColumn = IntStream.of(columns)
                .mapToObj(column -> browser.texts("#items .window .row > :nth-child(" + column + ")"))
                .toList();
        return IntStream.range(0, byColumn.get(0).size())
                .mapToObj(
                        row -> byColumn.stream().map(column -> column.get(row)).collect(Collectors.joining(" ")))
                .toList();
    }

    private void open(Path... logs) {
        Path page = temp.resolve("report.html");
        Run.pakfs("report", List.of(logs), paks, "--html", page).succeeded();
        browser.open(page);
    }

    private Path trace(String... events) throws IOException {
        return Files.write(temp.resolve("trace.jsonl"), List.of(events));
    }

    private static String event(String path, int second) {
        var event = new JsonObject();
        event.addProperty("time", Instant.ofEpochSecond(second).toString());
        event.addProperty("op", "open");
        event.addProperty("path", path);
        return event.toString();
    }

    /** How much of a canvas has the colour of what was loaded. */
    private double shareOfAccent(String canvas) {
        browser.settle();
        return ((Number) browser.script("""
                const canvas = document.getElementById(arguments[0]);
                const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
                context.drawImage(canvas, 0, 0);
                const pixels = new Uint32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
                const accent = parseInt('ff' + themeColor('accent').match(/\\w\\w/g).reverse().join(''), 16);
                return pixels.filter(pixel => pixel === accent).length / pixels.length;
                """, canvas)).doubleValue();
    }
}
