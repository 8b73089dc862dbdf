<script lang="ts">
  import icon from './logo.svg';

  let { size }: { size: number } = $props();
</script>

<img src={icon} alt="" width={size} height={size} draggable="false" />
