package dev.hustings.cli;

import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.cli.options.ScenarioOptions;
import dev.hustings.cli.output.Console;
import dev.hustings.cli.output.ExitStatus;
import dev.hustings.cli.output.Json;
import dev.hustings.cli.output.Progress;
import dev.hustings.cli.output.TraceAndReport;
import dev.hustings.faults.Scenario;
import dev.hustings.input.Durations;
import dev.hustings.input.Text;
import dev.hustings.report.ReportWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = {
            "Explore every schedule, and find broken properties, stalls and livelocks.",
            "Also takes --ids all (every order) and --dead any:K (every set of up to K links)."
        },
        sortOptions = false,
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n",
        footer = {
            "  hustings check r1 --topology ring:4 --ids all --dead any:1",
            "  hustings check r1 --topology ring:4 --ids 1,2,3,4 --set lower=2 --set upper=4 --dead 3-0 --force"
        })
final class CheckCommand implements Callable<Integer> {
    @Mixin
    ScenarioOptions scenario = new ScenarioOptions();

    @Option(names = "--no-reduction", description = "Use no partial-order or symmetry reduction.")
    boolean noReduction;

    @Option(
            names = "--count-messages",
            description = "Also find the most messages on any schedule, and hold that to the bound.")
    boolean countMessages;

    @Option(
            names = "--max-states",
            paramLabel = "N",
            description = "Give up, as incomplete, after about this many states (default 100 million).")
    @Nullable
    String maxStates;

    @Option(
            names = "--max-time",
            paramLabel = "TIME",
            description = "Give up, as incomplete, after this long, such as 30s.")
    @Nullable
    String maxTime;

    @Mixin
    TraceAndReport files = new TraceAndReport();

    @Mixin
    Console console = new Console();

    @Override
    public Integer call() {
        Optional<ReportWriter> page = files.writer();
        Optional<Path> trace = files.trace();
        boolean allIds = "all".equalsIgnoreCase(scenario.ids);
        Scenario<?> given = given(allIds);
        Checker<?> checker = checker(given, allIds);

        var states = new AtomicLong();
        Verdict<?> verdict;
        try (Progress progress = console.progress("states", -1)) {
            progress.following(states::get);
            verdict = checker.onProgress(states::lazySet).run();
        }
        trace.ifPresent(file -> verdict.counterexample().ifPresent(steps -> steps.write(file)));
        page.ifPresent(writer -> writer.write(verdict, given));
        console.print(() -> verdict, () -> keys(verdict));
        verdict.counterexample().ifPresent(steps -> console.printCause(steps.replay()));
        return ExitStatus.of(verdict.kind());
    }

    /** The scenario without the choices that the checker ranges over. */
    private Scenario<?> given(boolean allIds) {
        Optional<String> anyDead = Optional.ofNullable(scenario.dead).flatMap(dead -> Text.after("any:", dead));
        scenario.ids = allIds ? null : scenario.ids;
        scenario.dead = anyDead.isPresent() ? null : scenario.dead;
        scenario.furtherDeadLinks = anyDead.map(most -> Text.count("the K of --dead any:K", most, 0))
                .orElse(0);
        return scenario.job(new HashMap<>()).scenario();
    }

    private Checker<?> checker(Scenario<?> given, boolean allIds) {
        Checker<?> checker = Checker.of(given).overDeadLinks(scenario.furtherDeadLinks);
        if (allIds) {
            checker.overAllIds();
        }

        if (noReduction) {
            checker.withoutReduction();
        }
        if (countMessages) {
            checker.countingMessages();
        }
        if (maxStates != null) {
            checker.maxStates(Text.wholeNumber("--max-states", maxStates));
        }
        return maxTime == null ? checker : checker.maxTime(Durations.parse(maxTime));
    }

    private static Map<String, Object> keys(Verdict<?> verdict) {
        Map<String, Object> keys = Json.heading(verdict.kind(), verdict.network());
        keys.put("states", verdict.states());
        keys.put("networks", verdict.networks());
        keys.put("excused", verdict.excused());
        keys.put("notes", verdict.notes());
        keys.put("millis", Json.millis(verdict.elapsed()));
        verdict.mostMessages().ifPresent(most -> keys.put("mostMessages", most));
        verdict.incomplete().ifPresent(why -> keys.put("why", why));
        verdict.counterexample().ifPresent(steps -> keys.put("counterexample", Json.of(steps.replay(), steps)));
        return keys;
    }
}
