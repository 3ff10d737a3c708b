package dev.hustings.report;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.election.ElectionResult;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.replay.Trace;
import dev.hustings.ring.Rings;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import dev.hustings.views.Views;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page as its reader meets it. No test may leave anything in the console, or make a request. */
class BrowserTest {
    private static final String NO_BROWSER =
            "Skipping the tests of reports in a browser: chromium and chromedriver are not both on the PATH";
    private static final Scenario<ElectionResult> RING =
            Scenario.of(Network.of(Rings.r1(), Topology.ring(6)).withSeed(1), Faults.deadLink(3, 4));

    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void startBrowser() throws IOException {
        browser = Browser.start().orElse(null);
        if (browser == null) {
            System.err.println(NO_BROWSER);
        }
    }

    @BeforeEach
    void needsABrowser() {
        assumeTrue(browser != null, NO_BROWSER);
    }

    @AfterEach
    void leavesNoErrorAndMakesNoRequest() {
        if (browser != null) {
            assertThat(browser.console()).isEmpty();
            assertThat(browser.evaluate("performance.getEntriesByType('resource').length"))
                    .isEqualTo(0L);
        }
    }

    @AfterAll
    static void stopBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void buttonsKeysAndTheScrubberMoveThroughTheSteps() {
        Written report = Written.of(folder, RING);
        long last = report.number("/steps");
        browser.open(report);

        browser.find("#forward").click();
        browser.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_LEFT);
        assertThat(step()).isEqualTo(2);
        browser.actions()
                .keyDown(Keys.SHIFT)
                .sendKeys(Keys.ARROW_RIGHT)
                .keyUp(Keys.SHIFT)
                .perform();
        assertThat(step()).isEqualTo(12);
        browser.press(Keys.END, Keys.ARROW_RIGHT);
        assertThat(step()).isEqualTo(last);
        browser.find("#scrubber").click();
        assertThat(step()).isCloseTo(last / 2, within(1L));
        browser.press(Keys.HOME, Keys.ARROW_RIGHT);
        assertThat(step()).isEqualTo(1);
    }

    @Test
    void playsUntilPausedAndStopsAtTheEnd() {
        Written report = Written.of(folder, RING);
        browser.open(report);

        browser.press(" ");
        browser.await("document.getElementById('scrubber').value >= 1");
        browser.press(" ");
        assertThat(browser.text("#play")).isEqualTo("Play");
        assertThat(browser.evaluate("player.playing")).isEqualTo(false);

        browser.press(Keys.END, Keys.ARROW_LEFT);
        browser.find("#play").click();
        browser.await("document.getElementById('play').textContent === 'Play'");
        assertThat(step()).isEqualTo(report.number("/steps"));
        assertThat(browser.findAll(".star:not([display])")).hasSize(1);
    }

    @Test
    void aClickOnAProcessorShowsItsStateAtThatStep() {
        List<Entry.Step> steps = stepsOf(RING);
        browser.open(Written.of(folder, RING), "#step=20");

        browser.findAll(".node .body").get(2).click();

        for (int taken : List.of(20, 30)) {
            String state = steps.stream()
                    .limit(taken)
                    .filter(step -> step.position() == 2)
                    .reduce((earlier, later) -> later)
                    .orElseThrow()
                    .state();
            assertThat(browser.text("#processor")).startsWith("Processor 2 (id");
            assertThat(browser.text("#processor .state").replaceAll("\\W", "")).isEqualTo(state.replaceAll("\\W", ""));
            browser.press(Keys.ARROW_RIGHT.toString().repeat(10));
        }
        browser.press("j");
        assertThat(browser.text("#processor")).startsWith("Processor 3 (id");
    }

    @Test
    void theNetworkShowsTheDeadLinkAndEachMessageInFlight() {
        List<Entry.Step> steps = stepsOf(RING);
        int inFlight = steps.stream()
                .limit(8)
                .mapToInt(step ->
                        step.sends().stream().mapToInt(Entry.Send::copies).sum()
                                - (step.cause() == Entry.Cause.RECEIVE ? 1 : 0))
                .sum();
        Outcome<?> outcome = Simulator.run(RING);

        browser.open(Written.of(folder, RING), "#step=8");

        assertThat(browser.findAll(".flight")).hasSize(inFlight).isNotEmpty();
        assertThat(browser.findAll(".link.dead")).hasSize(1);
        assertThat(browser.find("#spacetime .crosses")
                        .getDomAttribute("d")
                        .chars()
                        .filter(letter -> letter == 'M'))
                .hasSize((int) outcome.traffic().lost());
        assertThat(browser.text("#messages"))
                .contains(outcome.traffic().messages() + " of at most "
                        + outcome.bound().orElseThrow())
                .contains("Probe" + outcome.traffic().byType().get("Probe"));
    }

    @Test
    void aPartitionAndItsViewChangesAreMarkedAndCanBeJumpedTo() {
        Written report = Written.of(
                folder,
                Views.quasi(),
                Topology.complete(3),
                Faults.partition(0).at(ofMillis(50)).lasting(ofMillis(2000)));
        browser.open(report, "#step=10");
        assertThat(browser.findAll(".link.cut")).isEmpty();

        browser.press("]");
        assertThat(browser.text("#step")).contains("fault: partition");
        assertThat(browser.findAll(".link.cut")).hasSize(2);
        browser.press("]", "-", "-", "-");
        assertThat(browser.text("#step")).contains("outputs Installed");
        assertThat(browser.findAll("#spacetime .mark.fault")).hasSize(2);
        assertThat(browser.findAll("#spacetime path.view"))
                .hasSize(report.list("/marks/views").size())
                .hasSizeGreaterThanOrEqualTo(9);
        browser.press(Keys.END);
        assertThat(browser.findAll(".link.cut")).isEmpty();
    }

    @Test
    void aViolatedRunOpensAtTheStepThatBreaksTheProperty() {
        Written report =
                Written.of(folder, Rumours.withQuota(1).build(new Rumours(2, number -> "r")), Topology.ring(8));
        long breaking = report.number("/breach/moment/step");

        browser.open(report);

        assertThat(step()).isEqualTo(breaking).isLessThan(report.number("/steps"));
        assertThat(browser.text("#breach")).startsWith("Step " + breaking + " breaks “quota”");
        assertThat(browser.text(".node.culprit title"))
                .startsWith("processor " + report.number("/breach/moment/position"));
        browser.press(Keys.HOME);
        browser.find("#breach button").click();
        assertThat(step()).isEqualTo(breaking);
    }

    @Test
    void labelsAndPayloadsStayText() {
        String hostile = "</script><!--<script>window.ran=1</script><img src=x onerror=window.ran=1>{{d3}}$1\\\"&amp;";
        Topology graph = Topology.graph(hostile)
                .node("a", hostile)
                .link("a", "__proto__")
                .link("a", "c")
                .build();

        browser.open(Written.of(folder, new Rumours(2, number -> hostile).algorithm(), graph), "#step=1&processor=a");
        assertThat(browser.text("#step")).contains(hostile);
        browser.press(Keys.END);

        assertThat(browser.text("h1")).contains(hostile);
        assertThat(browser.text("#processor strong")).contains(hostile);
        assertThat(browser.text("#processor .state")).contains(hostile);
        assertThat(browser.findAll("img")).isEmpty();
        assertThat(browser.findAll("script")).hasSize(3);
        assertThat(browser.evaluate("window.ran")).isNull();
    }

    @Test
    void aLongRunIsPlayedInSlicesAndItsFirstStepsOneByOne() {
        Written report =
                Written.of(folder, new Rumours(1500, number -> number + "x".repeat(400)).algorithm(), Topology.ring(8));
        browser.open(report);

        assertThat(browser.text("#scope")).contains("by slice of 128 steps");
        browser.press(Keys.HOME, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        assertThat(step()).isEqualTo(256);
        browser.findAll("#reel option").get(1).click();
        browser.press(Keys.ARROW_RIGHT);
        assertThat(browser.text("#step-title")).isEqualTo("Step 257");
    }

    @Test
    void aLargeNetworkIsShownInBands() {
        browser.open(Written.of(
                folder, new Rumours(2, number -> "r").algorithm(), Topology.mesh(36), Faults.deadLink(0, 1)));

        browser.findAll(".node .body").get(13).click();

        assertThat(browser.text("#processor")).contains("Rows 3–5, columns 3–5", "27 steps, 18 sends", "9 processors");
        assertThat(browser.findAll("#network .break")).hasSize(1);
    }

    @Test
    void theHolderOfALeaseHasTheStarAndHeartbeatsTakeNoCountedTypesColour() {
        Written report = Written.of(folder, Registry.installed().find("leadership"), Topology.complete(3));

        browser.open(report, "#step=" + report.number("/marks/views/0/step"));

        assertThat(browser.findAll(".star:not([display])")).hasSize(1);
        assertThat(browser.text("#processor")).contains("leads with token");
        assertThat(browser.evaluate("['Vote[1]', 'Beat[1]', 'BEAT', '7'].map(player.reel.typeOf, {types: ['Vote']})"))
                .isEqualTo(List.of("Vote", "", "", "Vote"));
    }

    /** Its scripts meet each kind of state and message, at every step, without an error. */
    @TestFactory
    Stream<DynamicTest> oneAlgorithmOfEachFamilyPlaysToItsEnd() {
        return DynamicTest.stream(
                Stream.of("m1", "chordal", "consensus", "total-order", "renaming"), name -> name, name -> {
                    Algorithm<?> algorithm = Registry.installed().find(name);
                    Topology topology = algorithm.assumptions().shape().example();
                    Written report = Written.of(folder, algorithm, topology);
                    browser.open(report);

                    browser.evaluate("d3.ticks(0, player.reel.last, 40).forEach(frame => player.seek(frame))");
                    browser.press(Keys.END);

                    assertThat(step()).isEqualTo(report.number("/steps"));
                    assertThat(browser.findAll(".standing[stroke]")).hasSize(topology.size());
                });
    }

    private static long step() {
        return Long.parseLong(browser.text("#clock").split(" ", -1)[1].replace(",", ""));
    }

    private static List<Entry.Step> stepsOf(Scenario<?> scenario) {
        return Trace.of(scenario, Scheduler.Order.RANDOM).entries().stream()
                .filter(Entry.Step.class::isInstance)
                .map(Entry.Step.class::cast)
                .toList();
    }
}
