package dev.hustings.benchmarks;

import dev.hustings.mesh.Meshes;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.util.Locale;

/** M1's time for a message on actors beside Chang-Roberts's, and the messages that M1 and M2 send. */
final class MeshSuite {
    private static final int SIDE = 316;
    private static final int SEEDS = 3;

    private MeshSuite() {}

    static void run() throws IOException, InterruptedException {
        MessageCost.besideChangRoberts("m1", "mesh:" + SIDE, 10, SIDE - 1);
        for (int side = 16; side <= 256; side *= 2) {
            Topology mesh = Topology.mesh(side);
            System.out.printf(
                    Locale.ROOT,
                    "mesh: messages a processor, side %3d: m1 %.1f (t = 1), %.1f (t = side - 1); m2 %.1f (t = 1)%n",
                    side,
                    MessageCost.messagesEach(Meshes.m1(), mesh, 1, SEEDS),
                    MessageCost.messagesEach(Meshes.m1(), mesh, side - 1, SEEDS),
                    MessageCost.messagesEach(Meshes.m2(), mesh, 1, SEEDS));
        }
    }
}
