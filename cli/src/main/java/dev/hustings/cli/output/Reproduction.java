package dev.hustings.cli.output;

import static java.util.stream.Collectors.joining;

import dev.hustings.fuzz.Trial;
import dev.hustings.input.Durations;
import dev.hustings.network.Horizon;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Writes the shell command that repeats one run of the fuzzer. */
public final class Reproduction {
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w.,:=/-]+");

    private Reproduction() {}

    public static String of(Trial<?> trial, List<String> moreArguments) {
        Network<?> network = trial.scenario().network();
        Topology topology = network.topology();
        List<String> words = new ArrayList<>(List.of(
                System.getProperty("hustings.command", "hustings"),
                "run",
                network.algorithm().name()));
        words.addAll(moreArguments);
        words.addAll(List.of("--topology", topology.toString(), "--ids=" + network.ids()));
        if (!network.initiators().equals(Initiators.ALL)) {
            words.addAll(List.of("--initiators", network.initiators().spec(topology)));
        }
        network.algorithm().settings().forEach((key, value) -> words.addAll(List.of("--set", key + "=" + value)));
        if (network.forced()) {
            words.add("--force");
        }
        trial.scenario().faults().forEach(fault -> words.addAll(List.of("--fault", fault.spec(network.layout()))));
        if (!network.horizon().time().equals(Horizon.DEFAULT.time())) {
            words.addAll(
                    List.of("--max-time", Durations.format(network.horizon().time())));
        }
        network.horizon().messages().ifPresent(most -> words.addAll(List.of("--max-messages", Long.toString(most))));
        words.addAll(List.of(
                "--engine",
                "sim",
                "--scheduler",
                trial.scheduler().toString(),
                "--seed",
                Long.toString(network.seed())));
        return words.stream().map(Reproduction::quoted).collect(joining(" "));
    }

    private static String quoted(String word) {
        return NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
