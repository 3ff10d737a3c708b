package dev.hustings.topology;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.util.List;

/**
 * Processors that are each linked to every server, and not to each other. The servers take the positions after the
 * processors. A processor's port s leads to server s, and a server's port p to processor p.
 *
 * @param clients the topology that the user named, which gives the processors their number and their names
 * @param servers the name of each server
 */
public record Served(Topology clients, List<String> servers) implements Topology {
    public Served {
        servers = List.copyOf(servers);
    }

    @Override
    public int size() {
        return clients.size() + servers.size();
    }

    @Override
    public long linkCount() {
        return (long) clients.size() * servers.size();
    }

    @Override
    public int degree(int position) {
        return isServer(position) ? clients.size() : servers.size();
    }

    @Override
    public int maxDegree() {
        return Math.max(clients.size(), servers.size());
    }

    @Override
    public int neighbour(int position, int port) {
        return isServer(position) ? port : clients.size() + port;
    }

    @Override
    public int arrivalPort(int position, int port) {
        return isServer(position) ? position - clients.size() : position;
    }

    @Override
    public Channel link(long index) {
        return new Channel((int) (index % clients.size()), (int) (index / clients.size()));
    }

    /** The clients' own, since the algorithm brings the servers. */
    @Override
    public String spec() {
        return clients.spec();
    }

    @Override
    public String name(int position) {
        return isServer(position) ? servers.get(position - clients.size()) : clients.name(position);
    }

    @Override
    public String display(int position) {
        return isServer(position) ? name(position) : clients.display(position);
    }

    @Override
    public String withNames(String typed) {
        return clients.withNames(typed);
    }

    @Override
    public int position(String name) {
        int server = servers.indexOf(name.strip());
        try {
            return server >= 0 ? clients.size() + server : clients.position(name);
        } catch (BadInputException e) {
            throw new BadInputException(e.getMessage() + "; a server goes by its name: " + named(), e);
        }
    }

    @Override
    public String toString() {
        return clients + " with " + named();
    }

    private String named() {
        return Text.some(servers, server -> server);
    }

    private boolean isServer(int position) {
        return position >= clients.size();
    }
}
