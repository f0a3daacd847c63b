package dev.pakfs.tests.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pakfs.testing.Needs;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, from the PATH. It is slow to start, so a test class shares one. */
public final class Browser implements AutoCloseable {
    private final ChromeDriver driver;

    public Browser() {
        var options = new ChromeOptions().setBinary(onPath("chromium"));
        options.addArguments(
                "--headless",
                "--window-size=1280,1000",
                "--disable-gpu",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, Level.ALL.getName()));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    public void open(Path page) {
        driver.get(page.toUri().toString());
        settle();
    }

    /** Leaves the page, and returns to it as the Back button does. Chromium then loads it anew. */
    public void leaveAndGoBack() {
        driver.get("about:blank");
        driver.navigate().back();
        settle();
    }

    public void resize(int width) {
        driver.manage().window().setSize(new Dimension(width, 1000));
        settle();
    }

    /** Types into whatever has the focus. */
    public void press(CharSequence... keys) {
        driver.switchTo().activeElement().sendKeys(keys);
        settle();
    }

    /** Presses Tab until the element has the focus, and fails if it never gets it. */
    public void tabTo(String selector) {
        for (int presses = 0; !hasFocus(selector); presses++) {
            assertThat(presses).as("presses of Tab on the way to %s", selector).isLessThan(60);
            actions().sendKeys(Keys.TAB).perform();
        }
    }

    public boolean hasFocus(String selector) {
        return (Boolean) script("return document.activeElement.matches(arguments[0])", selector);
    }

    /** Whether the element's text is shown whole, with no part of it cut off. */
    public boolean showsWhole(String selector) {
        return (Boolean) script("""
                const node = document.querySelector(arguments[0]);
                return node.offsetWidth > 0 && node.scrollWidth <= node.clientWidth
                    && node.getBoundingClientRect().right <= node.closest('[role=cell]').getBoundingClientRect().right;
                """, selector);
    }

    public WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Of every element that matches, exactly as the page holds it. */
    public List<String> texts(String selector) {
        settle();
        return ((List<?>)
                        script("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector))
                .stream().map(String.class::cast).toList();
    }

    public Object script(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    public Actions actions() {
        return new Actions(driver);
    }

    /** A script that failed, or anything that the page's policy had to block. */
    public void assertNoErrors() {
        assertThat(driver.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    }

    /** Saves what is in view under {@code tests/target/screenshots}, for people to look at. */
    public void screenshot(String name) {
        settle();
        try {
            Path folder = Files.createDirectories(Needs.ROOT.resolve("tests/target/screenshots"));
            Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until the page has drawn what the last action changed. */
    public void settle() {
        driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static File onPath(String program) {
        File found = Stream.of(System.getenv("PATH").split(":"))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElse(null);
        Needs.require(found != null, program);
        return found;
    }
}
