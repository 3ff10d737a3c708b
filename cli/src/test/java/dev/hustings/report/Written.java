package dev.hustings.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A report's file, with the data that its scripts read. */
public record Written(Path file, String html, JsonNode data) {
    private static final Pattern DATA = Pattern.compile("(?s)<script id=\"data\"[^>]*>(.*?)</script>");

    public static Written read(Path file) {
        try {
            String html = Files.readString(file);
            String json = DATA.matcher(html).results().findFirst().orElseThrow().group(1);
            return new Written(file, html, new JsonMapper().readTree(json));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The report of a run in the simulator, with seed 1. */
    static <R extends Result> Written of(Path folder, Algorithm<R> algorithm, Topology topology, Fault... faults) {
        return of(folder, Scenario.of(Network.of(algorithm, topology).withSeed(1), faults));
    }

    static Written of(Path folder, Scenario<?> scenario) {
        Path file = folder.resolve("run.html");
        Scheduler scheduler = Scheduler.defaultFor(scenario.network().algorithm());

        var report = new ReportWriter(file);
        Outcome<?> outcome = Simulator.run(scenario, scheduler, report);
        report.write(outcome);

        return read(file);
    }

    public String text(String pointer) {
        return data.requiredAt(pointer).asText();
    }

    public long number(String pointer) {
        return data.requiredAt(pointer).asLong();
    }

    public List<JsonNode> list(String pointer) {
        return data.requiredAt(pointer).valueStream().toList();
    }

    long bytes() {
        return file.toFile().length();
    }
}
