package dev.hustings.cli;

import static java.util.stream.Collectors.joining;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Assumptions;
import dev.hustings.algorithm.Bound;
import dev.hustings.cli.options.AlgorithmOptions;
import dev.hustings.cli.output.Console;
import dev.hustings.cli.output.ExitStatus;
import dev.hustings.outcome.Summary;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "List each algorithm with its assumptions and message bound.")
final class ListCommand implements Callable<Integer> {
    @Mixin
    AlgorithmOptions algorithms = new AlgorithmOptions();

    @Mixin
    Console console = new Console();

    @Override
    public Integer call() {
        List<Algorithm<?>> all = algorithms.registry().all();
        console.print(
                () -> all.stream().map(ListCommand::text).collect(joining("\n\n")),
                () -> Map.of("algorithms", all.stream().map(ListCommand::keys).toList()));
        return ExitStatus.SUCCESS;
    }

    private static String text(Algorithm<?> algorithm) {
        Assumptions assumptions = algorithm.assumptions();
        return new Summary(algorithm.name() + (algorithm.source().isEmpty() ? "" : ", after " + algorithm.source()))
                .add("runs on", assumptions.shape().description())
                .add("knows", assumptions.knowledge())
                .add("tolerates", assumptions.faults())
                .add("bound", algorithm.bound().map(Bound::formula).stream().toList())
                .add(
                        "--set",
                        algorithm.options().entrySet().stream()
                                .map(option -> option.getKey() + ": " + option.getValue())
                                .toList())
                .toString();
    }

    private static Map<String, Object> keys(Algorithm<?> algorithm) {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("name", algorithm.name());
        keys.put("source", algorithm.source());
        keys.put("runsOn", algorithm.assumptions().shape().description());
        keys.put("knows", algorithm.assumptions().knowledge());
        keys.put("tolerates", algorithm.assumptions().faults());
        algorithm.bound().ifPresent(bound -> keys.put("bound", bound.formula()));
        keys.put("settings", algorithm.options());
        return keys;
    }
}
