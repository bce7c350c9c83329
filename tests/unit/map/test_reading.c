/* What maps hold, in both formats, and what is said of those that cannot be read. */
#include <stdlib.h>

#include "tests/unit/map/atlas.h"

#define JSON_GRID "{'type':'map','width':2,'height':1,'tilewidth':8,'tileheight':8,"

static void check_properties(void) {
    const sc_data *all = map->properties;
    assert_string_equal(sc_data_text(all, "code", NULL), "007");
    assert_string_equal(sc_data_text(all, "lines", NULL), "one\ntwo");
    assert_true(sc_data_number(all, "code", -1) == -1 && sc_data_number(all, "speed", 0) == 1.5);
    assert_true(sc_data_number(all, "on", 0) == 1 && sc_data_number(all, "door", 0) == 7);
    assert_int_equal(sc_data_number(all, "ink", 0), 0x80102030);
    assert_string_equal(sc_data_text(all, "ink", NULL), "#80102030");
    assert_true(sc_data_number(sc_data_find(sc_data_find(all, "body"), "arm"), "reach", 0) == 3);
    const sc_data *list = sc_data_find(all, "list");
    assert_true(list->kind == SC_DATA_ARRAY && list->count == 2 && list->children[0].number == 4);
    assert_string_equal(list->children[1].text, "b");
}

TEST(properties_of_every_type_are_the_same_in_both_formats) {
    load("<map" GRID(
        1, 1) "><properties><property name='code' value='007'/>"
              "<property name='lines'>one\r\ntwo</property>"
              "<property name='speed' type='float' value='1.5'/>"
              "<property name='on' type='bool' value='true'/>"
              "<property name='door' type='object' value='7'/>"
              "<property name='ink' type='color' value='#80102030'/>"
              "<property name='body' type='class'><properties><property name='arm' type='class'>"
              "<properties><property name='reach' type='int' value='3'/></properties></property>"
              "</properties></property>"
              "<property name='list' type='list'><item type='int' value='4'/><item value='b'/>"
              "</property></properties></map>");
    check_properties();
    load(JSON_GRID
         "'properties':[{'name':'code','type':'string','value':'007'},"
         "{'name':'lines','value':'one\\ntwo'},{'name':'speed','type':'float','value':1.5},"
         "{'name':'on','type':'bool','value':true},{'name':'door','type':'object','value':7},"
         "{'name':'ink','type':'color','value':'#80102030'},"
         "{'name':'body','type':'class','value':{'arm':{'reach':3}}},"
         "{'name':'list','type':'list','value':[{'type':'int','value':4},{'value':'b'}]}]}");
    check_properties();
}

TEST(an_object_inherits_from_its_template_and_then_its_tile) {
    embed(
        "sets/things.tsj",
        "{'type':'tileset','name':'things','tilewidth':8,'tileheight':8,"
        "'image':'..\\\\SHEET.png','tiles':[{'id':2,'class':'chest','properties':["
        "{'name':'a','value':'tile'},{'name':'b','value':'tile'},{'name':'c','value':'tile'}]}]}");
    embed("kinds/chest.tj",
          "{'type':'template','tileset':{'firstgid':5,'source':'../sets/things.tsj'},"
          "'object':{'gid':2147483655,'name':'plain','width':16,'height':4,'properties':["
          "{'name':'a','value':'template'},{'name':'b','value':'template'}]}}");
    load("<map" GRID(1, 1) ">" SHEET(
        "") "<objectgroup>"
            "<object id='3' template='kinds/chest.tj' x='5' y='9' name='mine' "
            "height='6'><properties>"
            "<property name='a' value='own'/></properties></object>"
            "<object id='4' template='kinds/chest.tj' gid='2' type='door'/></objectgroup></map>");
    const sc_map_object *chest = sc_find_map_object(map, "mine"), *door = sc_get_map_object(map, 4);
    assert_string_equal(chest->class_name, "chest");
    assert_string_equal(sc_data_text(chest->properties, "a", NULL), "own");
    assert_string_equal(sc_data_text(chest->properties, "b", NULL), "template");
    assert_string_equal(sc_data_text(chest->properties, "c", NULL), "tile");
    assert_true(chest->gid & SC_TILE_FLIP_X);
    assert_string_equal(sc_get_map_tile(map, chest->gid)->tile_set, "things");
    sc_rect box = sc_map_object_bounds(map, chest);
    assert_true(box.x == 5 && box.y == 3 && box.width == 16 && box.height == 6);
    assert_string_equal(door->name, "plain");
    assert_string_equal(door->class_name, "door");
    assert_string_equal(sc_get_map_tile(map, door->gid)->tile_set, "sheet");
}

static int id_at(float x, float y) {
    const sc_map_object *found =
        sc_map_object_at(map, sc_find_map_layer(map, "things"), sc_v2(x, y));
    return found ? found->id : 0;
}

TEST(a_point_finds_the_topmost_shape_that_holds_it) {
    load("<map" GRID(
        1, 1) "><group offsetx='100'><objectgroup name='things' draworder='index'>"
              "<object id='1' width='40' height='20'/>"
              "<object id='2' width='40' height='20'><ellipse/></object>"
              "<object id='3' y='30'><polygon points='0,0 20,0 10,5 20,20 0,20'/></object>"
              "<object id='4' y='60' width='30' height='4' rotation='90'><text>Hi</text></object>"
              "<object id='5' y='100' width='40' height='20'><capsule/></object>"
              "<object id='6' y='130'><polyline points='0,0 20,0 0,20'/></object>"
              "</objectgroup></group></map>");
    assert_true(id_at(120, 10) == 2 && id_at(104, 2) == 1 && id_at(20, 10) == 0);
    assert_true(id_at(105, 35) == 3 && id_at(117, 36) == 0);
    assert_true(id_at(98, 85) == 4 && id_at(110, 62) == 0);
    assert_true(id_at(109, 101) == 5 && id_at(101, 101) == 0 && id_at(102, 132) == 0);
    assert_string_equal(sc_get_map_object(map, 4)->text, "Hi");

    /* On an isometric map, this rectangle covers the second cell. */
    load("<map orientation='isometric' width='2' height='2' tilewidth='16' tileheight='8'>"
         "<objectgroup name='things'><object id='1' x='8' width='8' "
         "height='8'/></objectgroup></map>");
    sc_vec2 center = sc_map_cell_center(map, 0, (sc_map_cell){1, 0});
    assert_true(center.x == 24 && center.y == 8 && id_at(30, 8) == 1 && id_at(30, 11) == 0);
}

TEST(a_point_lies_in_the_cell_whose_centre_is_nearest) {
    /* Each has cells that are regular, or nearly so. */
    static const char *const grids[] = {"orientation='orthogonal' tilewidth='10' tileheight='10'",
                                        "orientation='isometric' tilewidth='20' tileheight='20'",
                                        "orientation='staggered' tilewidth='20' tileheight='20'",
                                        "orientation='staggered' tilewidth='20' tileheight='20' "
                                        "staggeraxis='x' staggerindex='even'",
                                        "orientation='hexagonal' tilewidth='52' tileheight='60' "
                                        "hexsidelength='30' staggerindex='even'",
                                        "orientation='hexagonal' tilewidth='60' tileheight='52' "
                                        "hexsidelength='30' staggeraxis='x'"};
    random_source random = {5};
    for (int i = 0; i < 6 * 500; i++) {
        if (i % 500 == 0)
            load("<map infinite='1' %s><layer offsetx='3' offsety='-7'/></map>", grids[i / 500]);
        sc_vec2 point = {random_float(&random, -300, 300), random_float(&random, -300, 300)};
        sc_map_cell cell = sc_map_cell_at(map, 0, point);
        float own = sc_vec2_length(sc_vec2_sub(sc_map_cell_center(map, 0, cell), point));
        for (int near = 0; near < 25; near++) {
            sc_map_cell other = {cell.column + near % 5 - 2, cell.row + near / 5 - 2};
            assert_true(
                own < 0.1f + sc_vec2_length(sc_vec2_sub(sc_map_cell_center(map, 0, other), point)));
        }
    }
}

TEST(cells_can_be_set_anywhere_on_an_infinite_map_only) {
    sc_error error;
    load("<map" GRID(2, 1) ">" SHEET("") CELLS("0,2147483650") "</map>");
    assert_int_equal(sc_map_tile_at(map, 0, sc_v2(9, 7))->id, 1);
    assert_null(sc_map_tile_at(map, 0, sc_v2(7, 7)));
    assert_false(sc_set_map_gid(map, 0, (sc_map_cell){2, 0}, 1, &error));
    assert_false(sc_set_map_gid(map, 0, (sc_map_cell){0, 0}, 5, &error));
    assert_contains(error.message, "gid 5");

    load("<map infinite='1'" GRID(2, 1) ">" SHEET("") CELLS("") "</map>");
    for (int pass = 0; pass < 2; pass++) {
        random_source random = {9};
        for (int i = 0; i < 2000; i++) {
            sc_map_cell cell = {i - 1000, random_int(&random, -4000000, 4000000)};
            uint32_t gid = (uint32_t)random_int(&random, 0, 4);
            assert_true(pass == 0 ? sc_set_map_gid(map, 0, cell, gid, NULL)
                                  : sc_map_gid(map, 0, cell) == gid);
        }
    }
}

TEST(what_cannot_be_read_is_refused_by_its_cause) {
    static const struct {
        const char *text;
        sc_error_kind kind;
        const char *words;
    } cases[] = {
        {"", SC_ERROR_DAMAGED, "level: it is empty"},
        {"return { version = 1 }", SC_ERROR_UNSUPPORTED, "not a Tiled map"},
        {"<svg/>", SC_ERROR_UNSUPPORTED, "not a Tiled map"},
        {"{'asset':{}}", SC_ERROR_UNSUPPORTED, "not a Tiled map"},
        {"<tileset/>", SC_ERROR_UNSUPPORTED, "a Tiled tileset, where a map"},
        {"{'maps':[]}", SC_ERROR_UNSUPPORTED, "a Tiled world"},
        {"<map" GRID(1, 1) ">\n<layer", SC_ERROR_DAMAGED, "level:2:"},
        {"<map width='1' height='1'/>", SC_ERROR_DAMAGED, "\"tilewidth\" is missing"},
        {"<map" GRID(wide, 1) "/>", SC_ERROR_DAMAGED, "\"width\" must be a number"},
        {"<map" GRID(-1, 1) "/>", SC_ERROR_DAMAGED, "\"width\" is -1"},
        {"<map orientation='oblique'/>", SC_ERROR_UNSUPPORTED, "orientation \"oblique\""},
        {"<map" GRID(1, 1) " backgroundcolor='red'/>", SC_ERROR_DAMAGED, "#RRGGBB"},
        {"<map" GRID(2, 1) ">" CELLS("1") "</map>", SC_ERROR_DAMAGED, "fewer cells"},
        {"<map" GRID(1, 1) ">" CELLS("0,0") "</map>", SC_ERROR_DAMAGED, "more cells"},
        {"<map" GRID(2, 1) ">" CELLS("1,x") "</map>", SC_ERROR_DAMAGED, "no tile's number"},
        {"<map" GRID(8192, 8192) ">" CELLS("x") CELLS("x") CELLS("x") "</map>",
         SC_ERROR_UNSUPPORTED, "limit of 134217728"},
        {"<map" GRID(9000, 9000) ">" CELLS("1") "</map>", SC_ERROR_UNSUPPORTED,
         "limit of 67108864"},
        {JSON_GRID
         "'layers':[{'type':'tilelayer','data':'AA','encoding':'base64','compression':'lz4'}]}",
         SC_ERROR_UNSUPPORTED, "compression \"lz4\""},
        {JSON_GRID "'tilesets':[{'firstgid':1,'source':'gone.tsx'}]}", SC_ERROR_MISSING,
         "level needs gone.tsx"},
        {JSON_GRID "'tilesets':[{'firstgid':1,'source':'level'}]}", SC_ERROR_UNSUPPORTED,
         "a Tiled map, where a tileset"},
        {JSON_GRID "'tilesets':[{'firstgid':1,'tiles':{'0':{}}}]}", SC_ERROR_UNSUPPORTED,
         "before Tiled 1.2"},
        {JSON_GRID "'layers':[{'type':'imagelayer','image':'gone.png'}]}", SC_ERROR_MISSING,
         "gone.png"},
        {"<map" GRID(
             1, 1) "><objectgroup><object><polygon points='0,0 1,'/></object></objectgroup></map>",
         SC_ERROR_DAMAGED, "pairs of numbers"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sc_error error;
        assert_false(try_load(cases[i].text, &error));
        assert_contains(error.message, cases[i].words);
        assert_int_equal(sc_get_error_kind(&error), cases[i].kind);
    }
}

TEST(what_is_left_out_is_named_in_the_log) {
    load("<map" GRID(2, 1) "><editorsettings/>" SHEET("") CELLS("1,2") "</map>");
    assert_string_equal(logged, "");
    load("<map" GRID(2, 1) ">" SHEET("") CELLS("9,8") "<voxels/><layer mode='overlay'/></map>");
    assert_contains(logged, "2 cells or objects are not drawn");
    assert_contains(logged, "kind \"voxels\"");
    assert_contains(logged, "blend mode \"overlay\"");
    assert_int_equal(map->layer_count, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(properties_of_every_type_are_the_same_in_both_formats),
        cmocka_unit_test(an_object_inherits_from_its_template_and_then_its_tile),
        cmocka_unit_test(a_point_finds_the_topmost_shape_that_holds_it),
        cmocka_unit_test(a_point_lies_in_the_cell_whose_centre_is_nearest),
        cmocka_unit_test(cells_can_be_set_anywhere_on_an_infinite_map_only),
        cmocka_unit_test(what_cannot_be_read_is_refused_by_its_cause),
        cmocka_unit_test(what_is_left_out_is_named_in_the_log),
    };
    return cmocka_run_group_tests(tests, open_atlas, close_atlas);
}
