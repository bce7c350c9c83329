/* Dear ImGui's demo window, through a back end of its own. `make` builds it where libimgui-dev is
 * installed. */
#include <imgui.h>
#include <scanout/scanout.h>

#include <algorithm>
#include <vector>

static bool start(sc_engine *engine, void *, sc_error *error) {
    static const int keys[][2] = {{ImGuiKey_Tab, SC_KEY_TAB},
                                  {ImGuiKey_LeftArrow, SC_KEY_LEFT},
                                  {ImGuiKey_UpArrow, SC_KEY_UP},
                                  {ImGuiKey_RightArrow, SC_KEY_RIGHT},
                                  {ImGuiKey_DownArrow, SC_KEY_DOWN},
                                  {ImGuiKey_Home, SC_KEY_HOME},
                                  {ImGuiKey_End, SC_KEY_END},
                                  {ImGuiKey_Delete, SC_KEY_DELETE},
                                  {ImGuiKey_Space, SC_KEY_SPACE},
                                  {ImGuiKey_Backspace, SC_KEY_BACKSPACE},
                                  {ImGuiKey_Enter, SC_KEY_ENTER},
                                  {ImGuiKey_Escape, SC_KEY_ESCAPE},
                                  {ImGuiKey_A, SC_KEY_A},
                                  {ImGuiKey_C, SC_KEY_C},
                                  {ImGuiKey_V, SC_KEY_V},
                                  {ImGuiKey_X, SC_KEY_X},
                                  {ImGuiKey_Z, SC_KEY_Z}};
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    for (const auto &pair : keys)
        io.KeyMap[pair[0]] = pair[1];
    sc_show_pointer(engine, true);

    /* The font is white, so the order of its channels does not matter. */
    sc_texture_desc font = {};
    unsigned char *pixels;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &font.width, &font.height);
    font.pixels = pixels;
    io.Fonts->SetTexID((ImTextureID)(uintptr_t)sc_create_texture(engine, &font, error).id);
    return io.Fonts->TexID != nullptr;
}

/* A frame may follow several ticks, so a press is kept until one has seen it. */
static void update(sc_engine *engine, void *) {
    ImGuiIO &io = ImGui::GetIO();
    sc_mouse mouse = sc_get_mouse(engine);
    io.MousePos = {mouse.x, mouse.y};
    io.MouseWheel += mouse.wheel_y;
    for (int button = 0; button < 3; button++)
        io.MouseDown[button] |= sc_mouse_pressed(engine, (sc_mouse_button)button);
    for (int key : io.KeyMap)
        if (key >= 0)
            io.KeysDown[key] |= sc_key_pressed(engine, (sc_key)key);
    io.KeyCtrl = sc_modifiers(engine) & SC_MOD_CTRL;
    io.KeyShift = sc_modifiers(engine) & SC_MOD_SHIFT;
    io.AddInputCharactersUTF8(sc_typed_text(engine));
}

static void forget_what_is_released(sc_engine *engine, ImGuiIO &io) {
    for (int button = 0; button < 3; button++)
        io.MouseDown[button] = sc_mouse_down(engine, (sc_mouse_button)button);
    for (int key : io.KeyMap)
        if (key >= 0)
            io.KeysDown[key] = sc_key_down(engine, (sc_key)key);
}

static void draw_list(sc_channel *view, const ImDrawList &list) {
    std::vector<sc_vertex_2d> vertices;
    for (const ImDrawVert &at : list.VtxBuffer) {
        sc_color color = SC_RGBA(at.col, at.col >> 8, at.col >> 16, at.col >> 24);
        vertices.push_back({{at.pos.x, at.pos.y}, at.uv.x, at.uv.y, color});
    }
    std::vector<uint32_t> indices(list.IdxBuffer.begin(), list.IdxBuffer.end());
    for (const ImDrawCmd &command : list.CmdBuffer) {
        ImVec4 clip = command.ClipRect;
        if (command.UserCallback || clip.z <= clip.x || clip.w <= clip.y)
            continue;
        sc_triangles triangles = {};
        triangles.vertices = vertices.data();
        triangles.vertex_count = (int)vertices.size();
        triangles.indices = indices.data() + command.IdxOffset;
        triangles.index_count = (int)command.ElemCount;
        triangles.texture.id = (uint32_t)(uintptr_t)command.TextureId;
        triangles.filter = SC_FILTER_BILINEAR;
        sc_set_clip(view, {clip.x, clip.y, clip.z - clip.x, clip.w - clip.y});
        sc_draw_triangles(view, &triangles);
    }
}

static void draw(sc_engine *engine, void *last_time) {
    sc_channel *view = sc_open_channel(engine, 0);
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = {sc_view_size(view).x, sc_view_size(view).y};
    io.DeltaTime = (float)std::max(sc_time(engine) - *(double *)last_time, 1e-4);
    *(double *)last_time = sc_time(engine);
    ImGui::NewFrame();
    ImGui::ShowDemoWindow();
    ImGui::Render();
    forget_what_is_released(engine, io);
    sc_clear(view, SC_RGB(60, 80, 104));
    for (int i = 0; i < ImGui::GetDrawData()->CmdListsCount; i++)
        draw_list(view, *ImGui::GetDrawData()->CmdLists[i]);
}

int main(int argc, char **argv) {
    double last_time = 0;
    sc_game game = {};
    game.name = "imgui";
    game.user = &last_time;
    game.start = start;
    game.update = update;
    game.draw = draw;
    game.stop = [](sc_engine *, void *) { ImGui::DestroyContext(); };
    return sc_run(&game, argc, argv);
}
