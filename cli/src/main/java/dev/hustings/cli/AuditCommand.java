package dev.hustings.cli;

import dev.hustings.cli.history.HistoryFile;
import dev.hustings.cli.output.Console;
import dev.hustings.cli.output.ExitStatus;
import dev.hustings.input.Text;
import dev.hustings.outcome.Summary;
import dev.hustings.problem.Violation;
import dev.hustings.views.history.Audit;
import dev.hustings.views.history.Property;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "audit",
        description = "Judge any group system's history against the view-synchrony properties.",
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  hustings run views-strong --topology complete:4 --history history.json",
            "  hustings audit history.json",
            "  hustings audit history.json --promise quasi --json"
        })
final class AuditCommand implements Callable<Integer> {
    @Parameters(paramLabel = "HISTORY", description = "A JSON file with the keys \"views\" and \"events\".")
    Path file = Path.of("");

    @Option(
            names = "--promise",
            paramLabel = "LIST",
            description = "What to judge by: all (default), strong, quasi, or properties such as 3.1,3.3s,C4.2.")
    String promise = "all";

    @Option(names = "--unfinished", description = "The run may go on: report only what no later event can mend.")
    boolean unfinished;

    @Mixin
    Console console = new Console();

    @Override
    public Integer call() {
        Set<Property> promised = Property.parse(promise);
        HistoryFile read = HistoryFile.read(file);
        boolean finished = read.finished() && !unfinished;
        Audit audit = finished ? Audit.ofFinished(read.history()) : Audit.ofPrefix(read.history());
        List<Violation> violations = audit.violations(promised);
        List<String> violated = violations.stream().map(Violation::property).toList();
        List<String> open = labels(promised.stream().filter(property -> !finished && property.needsFinishedRun()));
        List<String> held = new ArrayList<>(labels(promised.stream()));
        held.removeAll(violated);
        held.removeAll(open);

        String outcome = violations.isEmpty() ? "verified" : "violated";
        var summary = new Summary(file + ": " + outcome)
                .add(
                        "history",
                        Text.grouped(read.processes()) + (read.processes() == 1 ? " process, " : " processes, ")
                                + Text.counted(read.history().viewCount(), "view") + ", "
                                + Text.counted(read.events(), "event"))
                .add("broken", violations.stream().map(Violation::toString).toList())
                .add("holds", held.isEmpty() ? "none" : String.join(", ", held));
        if (!open.isEmpty()) {
            summary.add("open", String.join(", ", open) + " (the run is not finished)");
        }
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("outcome", outcome);
        keys.put("violated", violated);
        keys.put("violations", violations);
        keys.put("holds", held);
        keys.put("open", open);
        keys.put("processes", read.processes());
        keys.put("views", read.history().viewCount());
        keys.put("events", read.events());
        console.print(() -> summary, () -> keys);
        return violations.isEmpty() ? ExitStatus.SUCCESS : ExitStatus.FAILED;
    }

    private static List<String> labels(Stream<Property> properties) {
        return properties.sorted().map(Property::label).toList();
    }
}
