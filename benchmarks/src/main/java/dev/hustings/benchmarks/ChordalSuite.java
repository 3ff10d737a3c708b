package dev.hustings.benchmarks;

import dev.hustings.chordal.Chordal;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** The time that {@code chordal} takes for a message, beside Chang-Roberts's, and how it grows with the network. */
final class ChordalSuite {
    private ChordalSuite() {}

    static void run() throws IOException, InterruptedException {
        MessageCost.besideChangRoberts("chordal", "chordal:100000:316", 1_000, 60_000);
        System.out.printf(
                Locale.ROOT,
                "chordal: a simulated message, n dead links: %,.0f ns on complete:5000, %,.0f ns on complete:50000%n",
                MessageCost.simulated("chordal", "complete:5000", 5_000),
                MessageCost.simulated("chordal", "complete:50000", 50_000));
        for (String spec : List.of("complete:256", "complete:4096", "ring:256")) {
            Topology topology = Topology.parse(spec);
            System.out.printf(
                    Locale.ROOT,
                    "chordal: messages a processor, %-13s chordal %.1f; chordal-fast %.1f%n",
                    spec,
                    MessageCost.messagesEach(Chordal.chordal(), topology, 0, 20),
                    MessageCost.messagesEach(Chordal.chordalFast(), topology, 0, 20));
        }
    }
}
