# The sources and flags come from scripts/recipe.js. After adding a file, run `node-gyp configure`.
{
  'variables': {
    # `node-gyp rebuild --werror=true` makes warnings errors. Users' builds leave them warnings.
    'werror%': 'false',
    'flags': ['<!@(node scripts/print-recipe.js common)'],
    'avx2_flags': ['<!@(node scripts/print-recipe.js avx2)'],
    'avx512_flags': ['<!@(node scripts/print-recipe.js avx512)'],
  },
  'target_defaults': {
    'include_dirs': ['native'],
    'cflags': ['<@(flags)'],
    'cflags_cc!': ['-fno-exceptions'],
    'xcode_settings': {
      'GCC_ENABLE_CPP_EXCEPTIONS': 'YES',
      'MACOSX_DEPLOYMENT_TARGET': '11.0',
      'OTHER_CFLAGS': ['<@(flags)'],
    },
    'defines!': ['_HAS_EXCEPTIONS=0'],
    'msvs_settings': {'VCCLCompilerTool': {'ExceptionHandling': 1, 'AdditionalOptions': ['/constexpr:steps10000000']}},
    'conditions': [['werror == "true"', {'cflags': ['-Werror']}]],
  },
  'targets': [
    {
      'target_name': 'unboxed_vector',
      'sources': ['<!@(node scripts/print-recipe.js sources <(target_arch))'],
      'include_dirs': ["<!(node -p \"require('node-addon-api').include_dir\")"],
      'defines': ['<!@(node scripts/print-recipe.js defines)'],
      'conditions': [['target_arch == "x64"', {'dependencies': ['avx2', 'avx512']}]],
    },
  ],
  'conditions': [
    ['target_arch == "x64"', {
      # Only these two files may contain instructions that some CPUs lack.
      'targets': [
        {
          'target_name': 'avx2',
          'type': 'static_library',
          'sources': ['native/kernels/simd/avx2.cc'],
          'cflags': ['<@(avx2_flags)'],
          'xcode_settings': {'OTHER_CFLAGS': ['<@(avx2_flags)']},
          'msvs_settings': {'VCCLCompilerTool': {'AdditionalOptions': ['/arch:AVX2']}},
          'win_delay_load_hook': 'false',
        },
        {
          'target_name': 'avx512',
          'type': 'static_library',
          'sources': ['native/kernels/simd/avx512.cc'],
          'cflags': ['<@(avx512_flags)'],
          'xcode_settings': {'OTHER_CFLAGS': ['<@(avx512_flags)']},
          'msvs_settings': {'VCCLCompilerTool': {'AdditionalOptions': ['/arch:AVX512']}},
          'win_delay_load_hook': 'false',
        },
      ],
    }],
  ],
}
