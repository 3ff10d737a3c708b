package dev.hustings.topology;

import dev.hustings.input.Text;
import java.util.List;

/** A square mesh that wraps around (a torus), numbered row by row. On side 2, two links join each pair of neighbours. */
public record Mesh(int side) implements Topology {
    public static final Port LEFT = Port.of(0);
    public static final Port RIGHT = Port.of(1);
    public static final Port UP = Port.of(2);
    public static final Port DOWN = Port.of(3);

    public Mesh {
        Text.inRange("the side of a mesh", side, 2, (int) Math.sqrt(MAX_SIZE));
    }

    @Override
    public int size() {
        return side * side;
    }

    @Override
    public long linkCount() {
        return 2L * size();
    }

    @Override
    public int degree(int position) {
        return 4;
    }

    @Override
    public int maxDegree() {
        return 4;
    }

    @Override
    public int neighbour(int position, int port) {
        return switch (port) {
            case 0 -> position % side == 0 ? position + side - 1 : position - 1;
            case 1 -> position % side == side - 1 ? position - side + 1 : position + 1;
            case 2 -> position < side ? position + size() - side : position - side;
            default -> position + side >= size() ? position + side - size() : position + side;
        };
    }

    @Override
    public int arrivalPort(int position, int port) {
        return port ^ 1;
    }

    @Override
    public Channel link(long index) {
        return new Channel((int) (index / 2), (index % 2 == 0 ? RIGHT : DOWN).index());
    }

    @Override
    public List<Topology> smaller() {
        return Sizes.below(side, 2).<Topology>mapToObj(Mesh::new).toList();
    }

    @Override
    public String spec() {
        return "mesh:" + side;
    }

    @Override
    public String toString() {
        return spec();
    }
}
