package dev.pakfs.tests.report;

import dev.pakfs.tests.support.Browser;
import dev.pakfs.tests.support.PackTestBase;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** A test of an HTML page. Its class shares one browser, and no script may fail. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PageTestBase extends PackTestBase {
    Browser browser;

    @BeforeAll
    void start() {
        browser = new Browser();
    }

    @AfterEach
    void checkConsole() {
        browser.assertNoErrors();
    }

    @AfterAll
    void stop() {
        if (browser != null) {
            browser.close();
        }
    }
}
