// A player for the json protocol: it stays close to the last move. Run it with: java JsonBot.java
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Scanner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public final class JsonBot {
  record Cell(int row, int col) {}

  /** The cells of the list with that name. A bot that needs more should use a JSON library. */
  static List<Cell> cells(String request, String name) {
    List<Cell> cells = new ArrayList<>();
    String rest = request.substring(request.indexOf('"' + name + "\":[") + name.length() + 4);
    Matcher pair = Pattern.compile("\\G,?\\[(\\d+),(\\d+)]").matcher(rest);
    while (pair.find()) {
      cells.add(new Cell(Integer.parseInt(pair.group(1)), Integer.parseInt(pair.group(2))));
    }
    return cells;
  }

  static Cell choose(List<Cell> moves, List<Cell> legal) {
    Collections.shuffle(legal);
    Cell last = moves.isEmpty() ? legal.get(0) : moves.get(moves.size() - 1);
    return Collections.min(
        legal, Comparator.comparingDouble(c -> Math.hypot(c.row - last.row, c.col - last.col)));
  }

  public static void main(String[] arguments) {
    Scanner input = new Scanner(System.in);
    System.out.println("ready");
    while (input.hasNextLine()) {
      String request = input.nextLine();
      Cell cell = choose(cells(request, "moves"), cells(request, "legal"));
      System.out.println("[" + cell.row + "," + cell.col + "]");
    }
  }
}
