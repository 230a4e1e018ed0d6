// Calls D3DCompile for each request on standard input, until that ends. A request without a profile
// has bytecode for its source, and the reply has the listing of D3DDisassemble in the place of bytecode.
//
//   server.exe DLL
//
// A word is 32 bits, little-endian. A text is its length as a word, and then its bytes. A list is
// its length as a word, and then a name and a value, both texts, for each entry.
//
//   request: flags and effect flags (words); name, source, entry and profile (texts); macros and includes (lists)
//   reply:   HRESULT (word); bytecode and messages (texts)

#define COBJMACROS
#include <d3dcompiler.h>
#include <fcntl.h>
#include <float.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char *bytes; // also ends in a zero
    UINT size;
} Text;

typedef struct {
    Text name, value;
    BOOL opened;
} Entry;

typedef struct {
    Entry *entries;
    UINT count;
} List;

static List includes;

static void *allocate(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory) exit(1);
    return memory;
}

static UINT read_word(void) {
    UINT word;
    if (fread(&word, sizeof word, 1, stdin) != 1) exit(0);
    return word;
}

static Text read_text(void) {
    UINT size = read_word();
    Text text = {allocate(size, 1), size};
    if (fread(text.bytes, 1, size, stdin) != size) exit(1);
    return text;
}

static List read_list(void) {
    UINT count = read_word();
    List list = {allocate(count, sizeof(Entry)), count};
    for (UINT i = 0; i < count; i++) {
        list.entries[i].name = read_text();
        list.entries[i].value = read_text();
    }
    return list;
}

static void free_list(List list) {
    for (UINT i = 0; i < list.count; i++) {
        free(list.entries[i].name.bytes);
        free(list.entries[i].value.bytes);
    }
    free(list.entries);
}

static void write_and_release(ID3DBlob *blob) {
    UINT size = blob ? ID3D10Blob_GetBufferSize(blob) : 0;
    fwrite(&size, sizeof size, 1, stdout);
    if (blob) {
        fwrite(ID3D10Blob_GetBufferPointer(blob), 1, size, stdout);
        ID3D10Blob_Release(blob);
    }
}

// One name can mean several files, so the list has the includes in the order in which they are met.
static HRESULT WINAPI open_include(ID3DInclude *self, D3D_INCLUDE_TYPE type, const char *name, const void *parent,
                                   const void **bytes, UINT *size) {
    Entry *found = NULL;
    for (UINT i = 0; i < includes.count && (!found || found->opened); i++) {
        if (strcmp(includes.entries[i].name.bytes, name) == 0) found = &includes.entries[i];
    }
    if (!found) return E_FAIL;
    found->opened = TRUE;
    *bytes = found->value.bytes;
    *size = found->value.size;
    return S_OK;
}

static HRESULT WINAPI close_include(ID3DInclude *self, const void *bytes) { return S_OK; }

static void serve(pD3DCompile compile, pD3DDisassemble disassemble) {
    UINT flags = read_word();
    UINT effect_flags = read_word();
    Text name = read_text();
    Text source = read_text();
    Text entry = read_text();
    Text profile = read_text();
    List defines = read_list();
    includes = read_list();

    D3D_SHADER_MACRO *macros = allocate(defines.count, sizeof *macros);
    for (UINT i = 0; i < defines.count; i++) {
        macros[i] = (D3D_SHADER_MACRO){defines.entries[i].name.bytes, defines.entries[i].value.bytes};
    }
    ID3DIncludeVtbl methods = {open_include, close_include};
    ID3DInclude includer = {&methods};
    ID3DBlob *code = NULL, *messages = NULL;
    HRESULT result;
    if (profile.size) {
        result = compile(source.bytes, source.size, name.bytes, macros, &includer, entry.size ? entry.bytes : NULL,
                         profile.bytes, flags, effect_flags, &code, &messages);
    } else {
        result = disassemble(source.bytes, source.size, flags, NULL, &code);
    }
    fwrite(&result, sizeof result, 1, stdout);
    write_and_release(code);
    write_and_release(messages);
    fflush(stdout);

    free(macros);
    free_list(includes);
    free_list(defines);
    free(profile.bytes);
    free(entry.bytes);
    free(source.bytes);
    free(name.bytes);
}

// Without this, a crash would wait for a debugger.
static LONG WINAPI end_process(EXCEPTION_POINTERS *exception) {
    TerminateProcess(GetCurrentProcess(), 3);
    return EXCEPTION_EXECUTE_HANDLER;
}

int main(int argc, char **argv) {
    SetUnhandledExceptionFilter(end_process);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _controlfp(_PC_53, _MCW_PC); // as in a program that Microsoft's C compiler has built
    HMODULE library = argc == 2 ? LoadLibraryA(argv[1]) : NULL;
    pD3DCompile compile = library ? (pD3DCompile)(void *)GetProcAddress(library, "D3DCompile") : NULL;
    if (!compile) return 2;
    pD3DDisassemble disassemble = (pD3DDisassemble)(void *)GetProcAddress(library, "D3DDisassemble");
    putchar(0); // tells a failure to start from a crash in the first request
    fflush(stdout);
    for (;;) serve(compile, disassemble);
}
